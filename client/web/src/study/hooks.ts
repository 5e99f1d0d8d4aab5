// What the house says of the position that is on the board.
import { useEffect, useState } from "preact/hooks";

import { beforeOffers } from "../model/game";
import { preferences } from "../model/preferences";
import { Answers, keyOf, positionOf, ruleOn, rulings, study } from "../model/study";
import { isRefusal } from "../net/link";
import { type Loaded, useConnections, useRedraw } from "../parts/hooks";
import {
  type Analysis_Board as Ruling,
  type Analysis_Lines,
  type Cell,
  ErrorCode,
  type Ruleset,
} from "../protocol";

/** A key that is held down passes over positions faster than this, and asks about none of them. */
const restMs = 70;

/** Calls `ask` once the position has come to rest, and again for each new connection or cause. */
export function useAtRest(
  ask: (isWanted: () => boolean) => Promise<void>,
  causes: unknown[],
): Error | undefined {
  const connections = useConnections();
  const occasion = JSON.stringify([connections, ...causes]);
  const [failure, setFailure] = useState<{ occasion: string; error: Error }>();
  useEffect(() => {
    let wanted = true;
    const fail = (error: Error) => wanted && setFailure({ occasion, error });
    const timer = setTimeout(() => void ask(() => wanted).catch(fail), restMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setFailure(undefined);
    };
  }, [occasion]);
  return failure?.occasion === occasion ? failure.error : undefined;
}

/** `tries` is raised to ask again after a failure. */
export function useRuling(rules: Ruleset, moves: Cell[], tries = 0): Loaded<Ruling> {
  const key = keyOf(rules, moves);
  const redraw = useRedraw();
  const error = useAtRest(() => ruleOn(rules, moves).then(redraw), [key, tries]);
  return { value: rulings.get(key), error };
}

const searchesMs = [200, 800, 3000];
const deepestMs = 5000;
const searched = new Answers<{ found: Analysis_Lines; searches: number }>();

/** Whether the next move is one of those that Renju's opening rules have a player offer. */
export function isAtFifthMove(rules: Ruleset, moves: Cell[]): boolean {
  return rules.renju === true && moves.length === beforeOffers;
}

/** Every move where there are few, and otherwise the best few. */
function countFor(rules: Ruleset, moves: Cell[]): number {
  const { width, height, gravity } = rules;
  if (isAtFifthMove(rules, moves)) return preferences.value.fifthMoves;
  if (gravity) return width;
  return width * height <= 16 ? width * height : 5;
}

export interface Search {
  /** How many lines are asked for. */
  count: number;
  found?: Analysis_Lines;
  error?: Error;
  busy: boolean;
  deepen: () => void;
}

/** The best moves, by longer and longer searches, while `isOn`. */
export function useSearch(rules: Ruleset, moves: Cell[], isOn: boolean, tries: number): Search {
  const count = countFor(rules, moves);
  const key = `${count} ${keyOf(rules, moves)}`;
  const redraw = useRedraw();
  const [deeper, setDeeper] = useState({ key: "", searches: 0 });
  const wanted = deeper.key === key ? deeper.searches : searchesMs.length;
  const done = () => searched.get(key)?.searches ?? 0;
  const isDue = () => isOn && !searched.get(key)?.found.settled && done() < wanted;
  const error = useAtRest(
    async (isWanted) => {
      while (isWanted() && isDue()) {
        const searches = done() + 1;
        const timeMs = searchesMs[searches - 1] ?? deepestMs;
        const value = { position: positionOf(rules, moves), count, timeMs };
        searched.set(key, { found: await study({ case: "lines", value }, "lines"), searches });
        redraw();
      }
    },
    [key, isOn, deeper, tries],
  );
  return {
    count,
    found: isOn ? searched.get(key)?.found : undefined,
    error: isRefusal(error, ErrorCode.SUPERSEDED) ? undefined : error,
    busy: isDue() && !error,
    deepen: () => setDeeper({ key, searches: Math.max(done(), wanted) + 1 }),
  };
}
