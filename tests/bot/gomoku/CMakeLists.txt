inarow_test(gomoku
  SOURCES deepener_test.cpp evaluation_test.cpp network_test.cpp pace_test.cpp player_test.cpp
          position_test.cpp proof_test.cpp shape_test.cpp table_test.cpp
  LINK inarow_gomoku)
