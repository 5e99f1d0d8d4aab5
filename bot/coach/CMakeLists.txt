inarow_embed(embedded puzzle_file ${CMAKE_CURRENT_SOURCE_DIR}/puzzles.txt)
inarow_library(coach
  SOURCES attempt.cpp coach.cpp course.cpp engines_choice.cpp hint.cpp motive.cpp past_game.cpp
          player_summary.cpp puzzles.cpp review.cpp review_text.cpp ${embedded}
  PUBLIC inarow_analysis inarow_io inarow_record
  PRIVATE inarow_identity inarow_gomoku inarow_protocol)
