inarow_test(lines
  SOURCES models_test.cpp network_test.cpp player_test.cpp position_test.cpp proof_test.cpp shape_test.cpp
          table_test.cpp
  LINK inarow_lines inarow_lines_models)
