inarow_test(house SOURCES answers_test.cpp codes_test.cpp files_test.cpp refusals_test.cpp LINK inarow_house LABEL threads)
