-- The header and the libraries, as a compiler and a linker see them.
local files = require "spec.support.files"
local outside = require "spec.embed.outside"

local run = outside.run
local INCLUDES = { "-Icore/include", "-Ilua/include" }
local STRICT = { "-Wall", "-Wextra", "-pedantic-errors", "-Werror" }

local function compile(compiler, ...)
  local words = { compiler, INCLUDES[1], INCLUDES[2], table.unpack(STRICT) }
  return run(table.move({ ... }, 1, select("#", ...), #words + 1, words))
end

local function names(text, pattern)
  local set = {}
  for name in text:gmatch(pattern) do
    set[name] = true
  end
  return set
end

local function symbols(library, ...)
  return names(run({ "nm", library, ... }, files.build), " %a (%S+)\n")
end

describe("jib.h", function()
  it("compiles as C99 and as C++, with no warning", function()
    compile("cc", "-std=c99", "-fsyntax-only", "-xc", "lua/include/jib.h")
    compile("c++", "-std=c++11", "-fsyntax-only", "-xc++", "lua/include/jib.h")
    compile("c++", "-std=c++20", "-fsyntax-only", "-xc++", "lua/include/jib.h")
  end)

  it("includes nothing but its own parts and three of C's headers", function()
    local headers = run { "sh", "-c", "cat lua/include/jib.h core/include/jib/*.h" }
    local expected = { ["stdbool.h"] = true, ["stddef.h"] = true, ["stdint.h"] = true }
    assert.same(expected, names(headers, "#include <(.-)>"))
    assert.is_nil(headers:find "lua_State")
  end)

  it("has the version of the library and of the package", function()
    local major, minor, patch =
      files.read("CMakeLists.txt"):match "project%(jib VERSION (%d+)%.(%d+)%.(%d+)"
    assert.equal(major * 10000 + minor * 100 + patch, require("jib.host").version)
  end)
end)

outside.describe("the libraries", function()
  it("export what the header declares and nothing else", function()
    local declared = names(compile("cc", "-E", "-P", "lua/include/jib.h"), "(jib_[%w_]+)%(")
    assert.is_true(declared.jib_update)
    assert.same(declared, symbols("lua/libjib.so", "-D", "--defined-only"))
    assert.same({ luaopen_jib_host = true }, symbols("lua/jib/host.so", "-D", "--defined-only"))
  end)

  it("add only jib_ names to a static link", function()
    local defined = symbols("lua/libjib.a", "-g", "--defined-only")
    assert.is_true(defined.jib_update)
    for name in pairs(defined) do
      assert.matches("^jib_", name)
    end
  end)

  it("have no way to print, exit or abort", function()
    local used = symbols("lua/libjib.a", "-u")
    assert.is_true(used.lua_pcallk)
    for name in
      ("stdout stderr printf puts putchar perror exit _exit abort __assert_fail"):gmatch "%S+"
    do
      assert.is_nil(used[name], name)
    end
  end)

  it("need no Lua for the core", function()
    for name in pairs(symbols("core/libjib_core.a", "-u")) do
      assert.not_matches("^lua", name)
    end
  end)
end)

outside.describe("the embedding guide", function()
  it("has C that compiles as C99 and does what it says", function()
    local folder = files.folder {
      ["guide.c"] = table.concat(outside.guide "c") .. [[
        int main(void) {
            Camera camera;
            jib_target boss;
            jib_quat level = {0, 0, 0, 1}, nose_up = {-0.5f, 0, 0, 0.8660254f};
            jib_vec3 spot = {0, 1, 0};
            if (camera_open(&camera, "none.lua") || !camera_open(&camera, "rig.lua"))
                return 1;
            camera_offer_functions(&camera);
            jib_view view = camera_frame(&camera, spot, level, 0, 0.01);
            printf("%s at %.1f %.1f\n", view.mode, view.position.y, view.position.z);

            camera_add_ground(&camera);
            jib_target_teleport(camera.jib, camera.player);
            printf("ground %.1f\n", camera_frame(&camera, spot, nose_up, 0, 0.01).position.y);

            camera_record(&camera);
            jib_target_create(camera.jib, "boss", &boss);
            camera_report_death(&camera, boss);
            camera_frame(&camera, spot, level, 0, 0.01);
            camera_hear_events(&camera);
            puts(camera_frame(&camera, spot, level, 0, 0.01).mode);

            camera_add_overhead(&camera);
            jib_rig_set_mode(camera.jib, camera.rig, "overhead", NULL);
            printf("overhead %.1f\n", camera_frame(&camera, spot, level, 0, 0.01).position.y);

            camera_tick(&camera, spot, level);
            camera_tick(&camera, (jib_vec3){8, 1, 0}, level);
            printf("between ticks %.1f\n", camera_place_player(&camera, 0.01, TICK / 4).x);
            return jib_destroy(camera.jib);
        }]],
      ["rig.lua"] = outside.guide("lua")[1],
    }
    local lib = files.build .. "/lua"
    compile("cc", "-std=c99", folder .. "/guide.c", "-o", folder .. "/guide", "-L", lib, "-ljib")
    local result = files.run({ "env", "LD_LIBRARY_PATH=" .. lib, "./guide" }, folder)
    assert.equal(
      "chase at 3.0 -6.0\nground 0.3\ntaunt by boss\nkill_cam\noverhead 11.0\nbetween ticks 2.0\n",
      result.stdout
    )
    assert.matches("^error: [^\n]*none.lua[^\n]*\n$", result.stderr)
    assert.contains("killed", files.read(folder .. "/bug.csv"))
  end)
end)
