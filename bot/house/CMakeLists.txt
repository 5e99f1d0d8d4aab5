inarow_library(house
  SOURCES answers.cpp coach_messages.cpp coach_questions.cpp house.cpp kept_files.cpp
          messages.cpp quick_answers.cpp tree_messages.cpp
  PUBLIC inarow_coach inarow_network_bot inarow_record)
