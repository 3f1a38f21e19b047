/* Reads the devices. Movement keys go by their place on the keyboard, actions by their letter. */
#include "input.h"

#include "actions.h"
#include "panels.h"

static const double mouse_degrees = 0.2; /* for each point moved */
static const double stick_degrees = 150; /* each second, at full tilt */
static const float dead_zone = 0.15F;

static void connect_pads(Input *input) {
    for (size_t i = 0; i < SCENE_MAX_PLAYERS; i++) {
        if (input->pads[i])
            SDL_GameControllerClose(input->pads[i]);
        input->pads[i] = NULL;
    }
    size_t count = 0;
    for (int device = 0; device < SDL_NumJoysticks() && count < SCENE_MAX_PLAYERS; device++)
        if (SDL_IsGameController(device))
            input->pads[count++] = SDL_GameControllerOpen(device);
}

static void press_button(Viewer *viewer, const SDL_ControllerButtonEvent *event) {
    Input *input = &viewer->input;
    size_t player = SDL_GameControllerFromInstanceID(event->which) == input->pads[1];
    if (event->button == SDL_CONTROLLER_BUTTON_Y && player == 0)
        action_run(viewer, ACTION_NEXT_MODE);
    else if (event->button == SDL_CONTROLLER_BUTTON_Y)
        input->switches[1]++;
    else if (event->button == SDL_CONTROLLER_BUTTON_START)
        action_run(viewer, ACTION_PAUSE);
    else if (event->button == SDL_CONTROLLER_BUTTON_DPAD_UP && player == 0)
        input->zoom++;
    else if (event->button == SDL_CONTROLLER_BUTTON_DPAD_DOWN && player == 0)
        input->zoom--;
}

static void press_key(Viewer *viewer, const SDL_KeyboardEvent *event) {
    Input *input = &viewer->input;
    bool control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    if ((panels_want_keys() && !control) ||
        action_press(viewer, event->keysym.sym, control, event->repeat) || control || event->repeat)
        return;
    SDL_Scancode place = event->keysym.scancode;
    const SceneInfo *scene = place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9
                                 ? scene_info_at(place - SDL_SCANCODE_1)
                                 : NULL;
    if (scene)
        viewer_change_scene(viewer, scene->name);
    input->switches[1] += place == SDL_SCANCODE_RETURN;
    input->held[place] = input->tapped[place] = true;
}

/* What lies under the pointer, unless a panel does. */
static Drag view_at(const Viewer *viewer, int x, int y) {
    if (viewer->input.captured)
        return DRAG_GAME;
    if (panels_want_mouse())
        return DRAG_NONE;
    if (rect_has(viewer->layout.outside, (float)x, (float)y))
        return DRAG_OUTSIDE;
    return rect_has(viewer->layout.games[0], (float)x, (float)y) ? DRAG_GAME : DRAG_NONE;
}

static void move_mouse(Viewer *viewer, const SDL_MouseMotionEvent *event) {
    Input *input = &viewer->input;
    if (input->drag == DRAG_OUTSIDE) {
        viewer->outside.yaw += 0.4F * (float)event->xrel;
        viewer->outside.pitch -= 0.4F * (float)event->yrel;
    } else if ((input->drag == DRAG_GAME || input->captured) && !viewer->session->review.take) {
        input->look_x += mouse_degrees * event->xrel;
        input->look_y -= mouse_degrees * event->yrel;
    }
}

static void turn_wheel(Viewer *viewer, const SDL_MouseWheelEvent *event) {
    int x, y;
    SDL_GetMouseState(&x, &y);
    Drag under = view_at(viewer, x, y);
    if (under == DRAG_OUTSIDE)
        viewer->outside.zoom += (float)event->y;
    else if (under == DRAG_GAME && !viewer->session->review.take)
        viewer->input.zoom += event->y;
}

static void handle(Viewer *viewer, const SDL_Event *event) {
    Input *input = &viewer->input;
    switch (event->type) {
    case SDL_QUIT:
        viewer->quit = true;
        break;
    case SDL_KEYDOWN:
        press_key(viewer, &event->key);
        break;
    case SDL_KEYUP:
        input->held[event->key.keysym.scancode] = false;
        break;
    case SDL_MOUSEBUTTONDOWN:
        input->drag = view_at(viewer, event->button.x, event->button.y);
        break;
    case SDL_MOUSEBUTTONUP:
        input->drag = DRAG_NONE;
        break;
    case SDL_MOUSEMOTION:
        move_mouse(viewer, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(viewer, &event->wheel);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        connect_pads(input);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_button(viewer, &event->cbutton);
        break;
    default:
        break;
    }
}

void input_poll(Viewer *viewer) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (!viewer->input.captured)
            panels_feed(&event);
        handle(viewer, &event);
    }
    SDL_SetRelativeMouseMode(viewer->input.captured ? SDL_TRUE : SDL_FALSE);
}

static bool down(const Input *input, SDL_Scancode key) {
    return input->held[key] || input->tapped[key];
}

static float between(const Input *input, SDL_Scancode less, SDL_Scancode more) {
    return (float)down(input, more) - (float)down(input, less);
}

static void add_letters(const Input *input, Hands *hands) {
    Controls *controls = &hands->controls;
    controls->right += between(input, SDL_SCANCODE_A, SDL_SCANCODE_D);
    controls->forward += between(input, SDL_SCANCODE_S, SDL_SCANCODE_W);
    controls->strafe += between(input, SDL_SCANCODE_Q, SDL_SCANCODE_E);
    controls->jump |= down(input, SDL_SCANCODE_SPACE);
    controls->shift |= down(input, SDL_SCANCODE_LSHIFT);
    controls->respawn |= down(input, SDL_SCANCODE_BACKSPACE);
    hands->camera.look_back |= down(input, SDL_SCANCODE_B);
}

static void add_arrows(const Input *input, Controls *controls) {
    controls->right += between(input, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
    controls->forward += between(input, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP);
    controls->jump |= down(input, SDL_SCANCODE_RSHIFT);
}

static float axis(SDL_GameController *pad, SDL_GameControllerAxis which) {
    float tilt = (float)SDL_GameControllerGetAxis(pad, which) / SDL_JOYSTICK_AXIS_MAX;
    return copysignf(glm_clamp_zo((fabsf(tilt) - dead_zone) / (1 - dead_zone)), tilt);
}

static void add_pad(SDL_GameController *pad, Hands *hands) {
    Controls *controls = &hands->controls;
    jib_input *camera = &hands->camera;
    controls->right += axis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    controls->forward -= axis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    controls->trigger =
        axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    controls->strafe +=
        (float)(SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
                SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
    controls->jump |= SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A);
    controls->respawn |= SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_BACK);
    camera->look_back |= SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_B);
    camera->look_rate_x += stick_degrees * axis(pad, SDL_CONTROLLER_AXIS_RIGHTX);
    camera->look_rate_y -= stick_degrees * axis(pad, SDL_CONTROLLER_AXIS_RIGHTY);
    camera->free_look |= camera->look_rate_x != 0 || camera->look_rate_y != 0;
}

void input_take(Input *input, size_t players, Hands *hands) {
    for (size_t i = 0; i < SCENE_MAX_PLAYERS; i++)
        hands[i] = (Hands){.camera = {.size = sizeof(jib_input)}};
    hands->camera.look_x = input->look_x;
    hands->camera.look_y = input->look_y;
    hands->camera.zoom = input->zoom;
    hands->camera.free_look =
        input->captured || input->drag == DRAG_GAME || input->look_x != 0 || input->look_y != 0;
    add_letters(input, hands);
    add_arrows(input, &hands[players - 1].controls);

    for (size_t i = 0; i < SCENE_MAX_PLAYERS; i++) {
        Controls *controls = &hands[i].controls;
        jib_input *camera = &hands[i].camera;
        if (input->pads[i])
            add_pad(input->pads[i], &hands[i]);
        camera->move_right = controls->right = glm_clamp(controls->right, -1, 1);
        camera->move_forward = controls->forward = glm_clamp(controls->forward, -1, 1);
        camera->move_up = controls->strafe = glm_clamp(controls->strafe, -1, 1);
        /* The button must come up between presses for each to count. */
        camera->switch_mode = input->switching[i] = input->switches[i] > 0 && !input->switching[i];
        input->switches[i] -= input->switching[i];
    }
    input->look_x = input->look_y = input->zoom = 0;
    SDL_zeroa(input->tapped);
}
