// The types that the build makes from proto/.
import type { Message } from "@bufbuild/protobuf";

import type * as game from "../generated/inarow/v1/game_pb";

export * from "../generated/inarow/v1/account_pb";
export * from "../generated/inarow/v1/analysis_pb";
export * from "../generated/inarow/v1/client_pb";
export * from "../generated/inarow/v1/game_pb";
export * from "../generated/inarow/v1/moderation_pb";
export * from "../generated/inarow/v1/server_pb";
export * from "../generated/inarow/v1/tournament_pb";

/** The page also writes these itself, and stores them as JSON, so they need only their fields. */
type Fields<Of> = Partial<Omit<Of, keyof Message>>;
export type Cell = Fields<game.Cell>;
export type Clock = Fields<game.Clock>;
export type Ruleset = Fields<game.Ruleset> & Pick<game.Ruleset, "width" | "height" | "k">;
