inarow_tool(make-puzzles SOURCES make_puzzles.cpp LINK inarow_cli inarow_coach)
