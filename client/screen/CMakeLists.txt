inarow_library(screen
  SOURCES board_view.cpp canvas.cpp cell_picker.cpp chart.cpp desk.cpp form_screen.cpp
          full_screen.cpp game_screen.cpp keys.cpp learn_screen.cpp list_screens.cpp
          lobby_screen.cpp menu_screen.cpp replay_screen.cpp resume_screen.cpp
          tournament_screen.cpp visit.cpp
          # Last, since term.h defines macros such as `lines`.
          terminal.cpp
  PUBLIC inarow_history inarow_hosting inarow_terminal
  PRIVATE PkgConfig::ncursesw)
