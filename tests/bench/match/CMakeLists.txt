inarow_tool(pbrain-instant SOURCES instant_bot.cpp)
inarow_tool(bench-sprt SOURCES sprt_in_parts.cpp LINK inarow_server_model)
