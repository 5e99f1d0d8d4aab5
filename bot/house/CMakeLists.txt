inarow_library(house
  SOURCES answers.cpp coach_messages.cpp coach_questions.cpp house.cpp messages.cpp quick_answers.cpp
  PUBLIC inarow_coach inarow_network_bot inarow_record)
