# Built only for the tests. It links nothing of ours, as a student's would not.
inarow_tool(starter-bot SOURCES json_bot.cpp LINK nlohmann_json::nlohmann_json)
# A sanitizer's terabytes of shadow memory are over the sandbox's limit on data.
target_compile_options(starter-bot PRIVATE -fno-sanitize=all)
target_link_options(starter-bot PRIVATE -fno-sanitize=all)
