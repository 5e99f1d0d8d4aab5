// The types that the build makes from proto/.
export * from "../generated/inarow/v1/analysis_pb";
export * from "../generated/inarow/v1/client_pb";
export * from "../generated/inarow/v1/game_pb";
export * from "../generated/inarow/v1/server_pb";
export * from "../generated/inarow/v1/tournament_pb";
