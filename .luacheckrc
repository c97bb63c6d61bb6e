std = "max"
max_line_length = 120

-- What the launcher gives a game, and what a game defines.
files["apps/arcade/games"] = {
  std = "lua54",
  not_globals = { "io", "os", "require", "package", "debug", "dofile", "loadfile" },
  globals = { "init", "update", "draw" },
  read_globals = {
    game = {
      fields = {
        "width", "height", "exit", "set_frame_updates", "submit_score", "best_score",
        vars = { read_only = false, other_fields = true },
      },
    },
    renderer = { fields = { "clear", "pixel", "line", "rect", "circle", "triangle", "text" } },
    INPUT = {
      fields = {
        "NONE", "TOUCH_DOWN", "TOUCH_MOVE", "TOUCH_UP", "BUTTON_0", "BUTTON_1", "GESTURE", "FRAME_TICK",
        "UP", "DOWN", "LEFT", "RIGHT",
      },
    },
  },
}
