// What is shown of a game. It is all in the link, so that Back, a reload and a friend find it again.
import { useEffect, useRef } from "preact/hooks";

import type { Table } from "../model/table";
import { useParameter } from "../parts/parameter";

/** How many moves to show. Without a number in the link, it follows the game. */
export function useShownPly(table: Table): [number, (ply: number) => void] {
  const { moves, revision } = table.game;
  const [fixed, setFixed] = useParameter("move", "");
  const show = (ply: number) => setFixed(ply < moves.length ? `${Math.max(ply, 0)}` : "");
  // A player whose turn has come must see the real position.
  const openedAt = useRef(revision).current;
  useEffect(() => void (revision !== openedAt && table.isOurTurn && show(Infinity)), [revision]);
  return [/^\d+$/.test(fixed) ? Math.min(+fixed, moves.length) : moves.length, show];
}

type Study = "" | "review" | "retry";

/** Whether the game is reviewed, or the move that is shown is tried again. */
export function useStudy(): [Study, (study: Study) => void] {
  const [value, set] = useParameter("view", "");
  const study = value === "review" || value === "retry" ? value : "";
  return [study, (next) => set(next, next === "retry" && study !== next)];
}
