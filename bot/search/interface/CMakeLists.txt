# What every engine implements, below both the engines and the levels that choose between them.
inarow_library(player PUBLIC inarow_rules Threads::Threads)
