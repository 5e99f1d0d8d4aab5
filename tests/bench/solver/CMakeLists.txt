inarow_tool(bench-solver SOURCES solver_bench.cpp LINK inarow_cli inarow_search)
inarow_tool(bench-levels SOURCES levels_bench.cpp LINK inarow_cli inarow_search)
inarow_tool(bench-scale SOURCES scale_bench.cpp LINK inarow_cli inarow_search)
inarow_tool(bench-book SOURCES book_bench.cpp LINK inarow_cli inarow_coach)
