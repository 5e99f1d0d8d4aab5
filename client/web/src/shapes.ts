// What the protocol's messages and the JSON routes have in common.

export interface Point {
  row?: number;
  col?: number;
}

export interface Rules {
  width: number;
  height: number;
  k: number;
  gravity?: boolean;
  exact?: boolean;
  renju?: boolean;
  caro?: boolean;
  pie?: boolean;
  swap2?: boolean;
}

export interface TimeControl {
  baseMs?: number;
  incrementMs?: number;
  perMoveMs?: number;
}

export interface Someone {
  name: string;
  bot: boolean;
  rating?: number | null;
  provisional: boolean;
}

export function samePoint(one: Point | undefined, other: Point): boolean {
  return one?.row === other.row && one?.col === other.col;
}

/** Without what a message carries besides, so that it can be stored. */
export function plain({ row, col }: Point): Point {
  return { row, col };
}

/** With gravity it is for the server to say where a disc lands. */
export function asSent(cell: Point, rules: Rules): Point {
  return rules.gravity ? { col: cell.col } : cell;
}

/** Where to draw a piece that is played there after those moves. Above a full column, if need be. */
export function landed(cell: Point, moves: Point[], rules: Rules): Point {
  if (!rules.gravity) return cell;
  const below = moves.filter(({ col }) => col === cell.col).length;
  return { row: rules.height - 1 - below, col: cell.col };
}
