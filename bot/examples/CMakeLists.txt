# Built only for the tests. It links nothing of ours, as a student's would not.
inarow_tool(starter-bot SOURCES json_bot.cpp LINK nlohmann_json::nlohmann_json)
