inarow_library(rating SOURCES elo.cpp fit.cpp glicko2.cpp sprt.cpp spsa.cpp)
