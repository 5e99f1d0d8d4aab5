inarow_library(sim
  SOURCES actor.cpp disk.cpp events.cpp machine.cpp member.cpp operator.cpp read_back.cpp
          simulation.cpp standings.cpp tenure.cpp weeks.cpp
  PUBLIC inarow_gateway inarow_session inarow_store)

inarow_tool(simulate SOURCES main.cpp LINK inarow_sim inarow_cli)
inarow_test(simulation SOURCES simulation_test.cpp LINK inarow_sim)
