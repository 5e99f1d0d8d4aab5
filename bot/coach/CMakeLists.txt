inarow_embed(embedded puzzle_file ${CMAKE_CURRENT_SOURCE_DIR}/puzzles.txt)
inarow_library(coach
  SOURCES analyst.cpp attempt.cpp coach.cpp course.cpp hint.cpp motive.cpp outlook.cpp past_game.cpp
          player_summary.cpp puzzles.cpp review.cpp review_text.cpp survey.cpp ${embedded}
  PUBLIC inarow_io inarow_search
  PRIVATE inarow_identity inarow_lines inarow_protocol)
