inarow_tool(bench-rules SOURCES rules_bench.cpp LINK inarow_rules benchmark::benchmark_main)
add_subdirectory(match)
add_subdirectory(solver)
add_subdirectory(server)
