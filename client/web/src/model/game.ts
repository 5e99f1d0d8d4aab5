// Reading the protocol's games, sides and cells.
import { type Cell, type Game, type Player, Result, type Ruleset, Side } from "../protocol";

/** The colour of the stone at that index of the moves. */
export function sideOfPly(index: number): Side {
  return index % 2 === 0 ? Side.A : Side.B;
}

/** Who acts next, unless the game is over. */
export function actorOf({ turn, moves }: Game): Side {
  return turn?.actor || sideOfPly(moves.length);
}

export function other(side: Side): Side {
  return side === Side.A ? Side.B : Side.A;
}

export function playerOf(game: Game, side: Side): Player | undefined {
  return (side === Side.A ? game.a : game.b)?.player;
}

export function sideOf(name: string, game: Game): Side {
  return game.a?.player?.name === name ? Side.A : Side.B;
}

export function opponentOf(game: Game): Player | undefined {
  return playerOf(game, other(game.yourSide));
}

export function winnerOf({ ending }: Game): Side | undefined {
  if (ending?.result === Result.A) return Side.A;
  return ending?.result === Result.B ? Side.B : undefined;
}

export function rulesOf({ settings }: Game): Ruleset {
  return settings?.ruleset ?? { width: 3, height: 3, k: 3 };
}

export function cellsOf({ moves }: Game): Cell[] {
  return moves.map(({ cell }) => cell ?? {});
}

export function sameCell(one: Cell | undefined, other: Cell): boolean {
  return one?.row === other.row && one?.col === other.col;
}

export function includesCell(cells: Cell[], cell: Cell): boolean {
  return cells.some((each) => sameCell(each, cell));
}

/** `square` is as in `Turn`. */
export function isInSquare({ row = 0, col = 0 }: Cell, square: number, rules: Ruleset): boolean {
  const away = [row - (rules.height - 1) / 2, col - (rules.width - 1) / 2].map(Math.abs);
  return square === 0 || Math.max(...away) < square / 2;
}

/** How many of the first moves were set, and not the players' own. */
export function setPlies({ settings, tournament }: Game): number {
  return tournament?.openingPlies ?? settings?.start.length ?? 0;
}

/** How many of the first stones were not the free choice of the player who has their colour. */
export function unjudgedPlies(game: Game): number {
  return Math.max(setPlies(game), game.turn?.neutralPlies ?? 0);
}

/** Offers are fifth moves, so they follow this many stones. */
export const beforeOffers = 4;

/** Without what a message carries besides, so that it can be stored. */
export function plain({ row, col }: Cell): Cell {
  return { row, col };
}

/** With gravity it is for the server to say where a disc lands. */
export function asSent(cell: Cell, rules: Ruleset): Cell {
  return rules.gravity ? { col: cell.col } : cell;
}

/** Where to draw a piece that is played there after those moves. Above a full column, if need be. */
export function landed(cell: Cell, moves: Cell[], rules: Ruleset): Cell {
  if (!rules.gravity) return cell;
  const below = moves.filter(({ col }) => col === cell.col).length;
  return { row: rules.height - 1 - below, col: cell.col };
}
