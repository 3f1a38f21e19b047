/* Writes the poses file. */
#include "poses.h"

#include <csv.h>

#include <string.h>

bool poses_open(Output *output, const Options *options, Failure *failure) {
    if (!output_open_flag(output, "--out", options->out, options, failure))
        return false;
    fputs("t,rig,mode,x,y,z,qx,qy,qz,qw,fov,ortho_size,near,far,aspect,"
          "target_x,target_y,target_z,pivot_x,pivot_y,pivot_z\n",
          output->stream);
    return true;
}

static void write_number(FILE *stream, double number, char after) {
    char text[40];
    jib_setting_format(&(jib_value){.type = JIB_NUMBER, .as.number = number}, text, sizeof text);
    fputs(text, stream);
    fputc(after, stream);
}

static void write_vector(FILE *stream, jib_vec3 vector, char after) {
    write_number(stream, vector.x, ',');
    write_number(stream, vector.y, ',');
    write_number(stream, vector.z, after);
}

/* An apostrophe keeps a spreadsheet from running a name as a formula. */
static void write_name(FILE *stream, const char *name) {
    char text[80];
    snprintf(text, sizeof text, "%s%s", strspn(name, "=+-@\t\r") ? "'" : "", name);
    if (strpbrk(text, ",\" \t\r\n"))
        csv_fwrite(stream, text, strlen(text));
    else
        fputs(text, stream);
    fputc(',', stream);
}

void poses_write(Output *output, const Frame *frame) {
    FILE *stream = output->stream;
    const jib_view *view = &frame->view;
    write_number(stream, frame->time, ',');
    write_name(stream, frame->rig);
    write_name(stream, view->mode);
    write_vector(stream, view->position, ',');
    fprintf(stream, "%.9g,%.9g,%.9g,%.9g,", view->rotation.x, view->rotation.y, view->rotation.z,
            view->rotation.w);
    const double lens[] = {view->fov, view->ortho_size, view->near_plane, view->far_plane,
                           view->aspect};
    for (size_t i = 0; i < sizeof lens / sizeof *lens; i++)
        write_number(stream, lens[i], ',');
    write_vector(stream, view->target_position, ',');
    write_vector(stream, view->pivot, '\n');
}
