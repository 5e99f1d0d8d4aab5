inarow_library(screen
  SOURCES analysis_screen.cpp board_view.cpp canvas.cpp cell_picker.cpp chart.cpp form_screen.cpp
          full_screen.cpp game_forms.cpp game_list_screen.cpp
          game_screen.cpp keys.cpp line_steps.cpp list_screens.cpp lobby_screen.cpp
          menu_screen.cpp messages.cpp messages_screen.cpp notes.cpp opening_controls.cpp
          practice_screens.cpp replay_screen.cpp resume_screen.cpp safety_screen.cpp screen_stack.cpp
          text_screen.cpp tournament_screen.cpp visit_context.cpp visit_screen.cpp
          # Last, since term.h defines macros such as `lines`.
          terminal.cpp
  PUBLIC inarow_hosting inarow_study inarow_terminal
  PRIVATE PkgConfig::ncursesw)
