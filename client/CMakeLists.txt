# Hints, reviews and drills: what the solver finds, in a player's words.
inarow_library(coach
  SOURCES coach/analyst.cpp coach/coach.cpp coach/course.cpp coach/motive.cpp coach/past_game.cpp
          coach/review.cpp
  PUBLIC inarow_search inarow_io
  PRIVATE inarow_lines)

# What the user sees and can do, however it is presented.
inarow_library(model
  SOURCES model/actions.cpp model/errand.cpp model/listings.cpp model/model.cpp model/second_seat.cpp model/words.cpp
  PUBLIC inarow_coach inarow_network_bot
  PRIVATE inarow_cli)

# Servers inside the client, and the games that they have stored.
inarow_library(local
  SOURCES local/embedded_server.cpp local/folders.cpp local/interfaces.cpp local/local_games.cpp
          local/venue.cpp
  PUBLIC inarow_model inarow_server)

add_subdirectory(tournament)

inarow_library(line
  SOURCES line/board_text.cpp line/commands.cpp line/input.cpp line/line_mode.cpp line/menu.cpp
          line/study.cpp
  PUBLIC inarow_local inarow_cli)

inarow_library(screen
  SOURCES screen/board_view.cpp screen/canvas.cpp screen/cell_picker.cpp screen/chart.cpp
          screen/desk.cpp screen/form_screen.cpp screen/full_screen.cpp screen/game_screen.cpp
          screen/keys.cpp screen/learn_screen.cpp screen/list_screens.cpp screen/lobby_screen.cpp
          screen/menu_screen.cpp screen/replay_screen.cpp screen/terminal.cpp screen/visit.cpp
  PUBLIC inarow_line
  PRIVATE PkgConfig::ncursesw)

inarow_program(inarow
  SOURCES main.cpp cli/judge_command.cpp cli/play_commands.cpp cli/record_commands.cpp
          cli/study_commands.cpp cli/token_command.cpp
  LINK inarow_screen inarow_match inarow_record)
