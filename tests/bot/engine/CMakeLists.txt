inarow_test(json_engine SOURCES json_protocol_test.cpp plain_acts_test.cpp LINK inarow_engine)
