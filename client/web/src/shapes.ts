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
