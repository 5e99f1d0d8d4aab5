// What the coach says, made from the codes of analysis.proto. Each table has a whole sentence or
// clause for every code, and its entry for UNSPECIFIED also serves a code from a later version.
import { create } from "@bufbuild/protobuf";

import { other, rulesOf, sideOfPly } from "../model/game";
import {
  type Analysis_Attempt as Attempt,
  Analysis_Attempt_Fault as Fault,
  type Analysis_Board as Board,
  type Analysis_Hint as Hint,
  type Analysis_Lesson as Lesson,
  Analysis_Lesson_Topic as Topic,
  type Analysis_Levels_Entry as Level,
  type Analysis_Review as Review,
  Analysis_Review_Decision_Kind as Decided,
  Analysis_Review_Judgement as Judgement,
  type Analysis_Review_Verdict as Verdict,
  type Cell,
  CellSchema,
  Choice,
  Foul,
  type Game,
  Motive,
  type Outlook,
  Outlook_Value as Value,
  Reason,
  Result,
  type Ruleset,
  Side,
} from "../protocol";
import { cellName, colourName, counted, moveName, nameAt } from "../words";

/** For a message that leaves its cell out. */
const nowhere = create(CellSchema);
const mostChoices = 7;
const longestLine = 13;
const all = new Intl.ListFormat("en-GB");
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

function pick<Code extends number>(
  code: Code | undefined,
  table: Record<Code | 0, string>,
): string {
  return table[code ?? 0] ?? table[0];
}

function paragraph(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

function percent(outlook: Outlook | undefined): string {
  return `${Math.round(100 * (outlook?.score ?? 0.5))}%`;
}

function outlookName(outlook: Outlook | undefined): string {
  return pick<Value>(outlook?.value, {
    [Value.UNSPECIFIED]: `an estimated ${percent(outlook)}`,
    [Value.WIN]: "a proved win",
    [Value.DRAW]: "a proved draw",
    [Value.LOSS]: "a proved loss",
  });
}

/** "a1, a3 or c1", of `count` in all. */
function choiceOf(cells: Cell[], rules: Ruleset, count = cells.length): string {
  const names = cells.map((cell, at) => (at === 0 ? moveName : cellName)(cell, rules));
  const few = names.slice(0, mostChoices - 1);
  return either.format(count > mostChoices ? [...few, `${count - few.length} others`] : names);
}

function sequenceOf(cells: Cell[], rules: Ruleset): string {
  const names = cells.slice(0, longestLine).map((cell) => cellName(cell, rules));
  return cells.length > longestLine ? `${names.join(" ")} and so on` : names.join(" ");
}

/** What a move does. It follows "it" or "which". */
function motiveText(motive: Motive, rules: Ruleset): string {
  const [first, second] = [colourName(rules, Side.A), colourName(rules, Side.B)];
  return pick<Motive>(motive, {
    [Motive.UNSPECIFIED]: "looks best",
    [Motive.WIN]: "wins the game",
    [Motive.BLOCK_AND_FORK]: "blocks a line and makes a fork",
    [Motive.BLOCK]: "blocks a line",
    [Motive.FORK]: "makes a fork, two ways to win at once",
    [Motive.STOP_FORK]: "stops a fork",
    [Motive.THREAT]: "threatens to win, and so forces the reply",
    [Motive.FORK_THREAT]: "threatens a fork",
    [Motive.CENTRE]: "takes the centre",
    [Motive.CORNER]: "takes a corner",
    [Motive.EDGE]: "takes an edge",
    [Motive.OTHER]: "keeps the best prospects",
    [Motive.EVEN_OPENING]: "looks like a way to an even opening",
    [Motive.TAKE_A]: `takes ${first}, which looks the better colour`,
    [Motive.TAKE_B]: `takes ${second}, which looks at least as good as ${first}`,
    [Motive.ADD_TWO]: "hands the choice back, since neither colour looks good enough to take",
    [Motive.EVEN_COUNT]: "looks like the number that makes the game most even",
    [Motive.BEST_OFFERS]: `gives ${first} the fifth moves that look best`,
    [Motive.WORST_OFFER]: `looks like the worst of the offers for ${first}`,
  });
}

function prospectText(outlook: Outlook): string {
  return pick<Value>(outlook.value, {
    [Value.UNSPECIFIED]: `Your chances are ${percent(outlook)}: an estimate, not a proof.`,
    [Value.WIN]: `You win within ${counted(outlook.moves, "move")}.`,
    [Value.DRAW]: "Best play draws.",
    [Value.LOSS]: `Best play beats you within ${counted(outlook.moves, "move")}.`,
  });
}

/** What a hint says to do. */
function deedText({ choice, cell = nowhere, count, offers, motive }: Hint, rules: Ruleset): string {
  const deeds: Partial<Record<Choice, string>> = {
    [Choice.SWAP]: "Swap",
    [Choice.TWO]: "Add two pieces",
    [Choice.COUNT]: `Name ${count}`,
    [Choice.OFFER]: `Offer ${all.format(offers.map((each) => cellName(each, rules)))}`,
  };
  const verb = motive === Motive.WORST_OFFER ? "Keep" : "Play";
  return deeds[choice] ?? `${verb} ${moveName(cell, rules)}`;
}

export function hintText(hint: Hint, rules: Ruleset): string {
  const { motive, line, outlook } = hint;
  return paragraph(
    `${deedText(hint, rules)}: it ${motiveText(motive, rules)}.`,
    line.length > 0 && `Play may go ${sequenceOf(line, rules)}.`,
    outlook && prospectText(outlook),
  );
}

/** Of move number `ply`, from 1, which was at `cell`. */
export function verdictText(verdict: Verdict, ply: number, cell: Cell, rules: Ruleset): string {
  const move = `Move ${ply}, ${moveName(cell, rules)},`;
  const colour = colourName(rules, sideOfPly(ply - 1));
  const [before, after] = [outlookName(verdict.before), outlookName(verdict.after)];
  return paragraph(
    pick<Judgement>(verdict.judgement, {
      [Judgement.UNSPECIFIED]: `${move} leaves ${after}.`,
      [Judgement.OPENING]: `${move} is part of the opening. For ${colour}, the position is ${after}.`,
      [Judgement.LIKELY_SOUND]: `${move} goes from ${before} to ${after}.`,
      [Judgement.LIKELY_MISTAKE]: `${move} looks like a mistake, from ${before} to ${after}.`,
      [Judgement.WIN_TO_DRAW]: `${move} throws away the win, and only draws.`,
      [Judgement.WIN_TO_LOSS]: `${move} throws away the win, and loses.`,
      [Judgement.DRAW_TO_LOSS]: `${move} throws away the draw, and loses.`,
      [Judgement.ALREADY_LOST]: `${move} changes nothing: the game is already lost.`,
      [Judgement.HOLDS_DRAW]: `${move} holds the draw.`,
      [Judgement.KEEPS_WIN]: `${move} keeps the win.`,
      [Judgement.WINS]: `${move} wins the game.`,
    }),
    verdict.better.length > 0 && `Better: ${choiceOf(verdict.better, rules, verdict.betterCount)}.`,
  );
}

export function summaryText({ decision, verdicts }: Review, game: Game): string {
  if (!decision) return "There are no moves to review.";
  const { kind, side, ply, cell = nowhere, outlook } = decision;
  const name = nameAt(game, side);
  const move = `Move ${ply} (${name}, ${moveName(cell, rulesOf(game))})`;
  const isSure = verdicts[ply - 1]?.proven;
  const proved = verdicts.filter(({ proven }) => proven).length;
  return paragraph(
    pick<Decided>(kind, {
      [Decided.UNSPECIFIED]: "The moves have been reviewed.",
      [Decided.NOT_FOUND]: "No move is found to have decided the game.",
      [Decided.OFF_THE_BOARD]: `When the game ended, ${name} had ${outlookName(outlook)}.`,
      [Decided.LOSING_MOVE]: isSure ? `${move} lost the game.` : `${move} probably lost the game.`,
      [Decided.WIN_SLIPPED]: isSure
        ? `${move} let the last win slip.`
        : `${move} probably let the last win slip.`,
      [Decided.LOST_IN_OPENING]: `${name} came out of the opening lost.`,
      [Decided.LOST_FROM_START]: `${name} never had a move that held.`,
      [Decided.LOST_BY_MOVE]: `${name} was lost by move ${ply} at the latest.`,
    }),
    proved === verdicts.length
      ? "Every verdict is proved."
      : `${proved} of ${verdicts.length} verdicts are proved.`,
  );
}

function praiseText({ cell = nowhere, motive }: Attempt, rules: Ruleset): string {
  const move = moveName(cell, rules);
  return motive ? `Right: ${move}, which ${motiveText(motive, rules)}.` : `Right: ${move}.`;
}

function faultText({ cell = nowhere, fault, before, after }: Attempt, rules: Ruleset): string {
  const move = moveName(cell, rules);
  return pick<Fault>(fault, {
    [Fault.UNSPECIFIED]: `Not ${move}.`,
    [Fault.LOSES]: `Not ${move}: it loses.`,
    [Fault.ONLY_DRAWS]: `Not ${move}: it only draws.`,
    [Fault.NO_WIN_FOUND]: `Not ${move}: no win is found after it.`,
    [Fault.WORSENS]: `Not ${move}: it goes from ${outlookName(before)} to ${outlookName(after)}.`,
    [Fault.ILLEGAL]: `Not ${move}: it cannot be played.`,
  });
}

function punishmentText({ side, after, punishment }: Attempt, rules: Ruleset): string {
  const [first, second] = punishment;
  if (!first) return "";
  const opponent = colourName(rules, other(side));
  if (after?.value === Value.DRAW) return `${opponent} holds with ${moveName(first, rules)}.`;
  const cells = sequenceOf(punishment, rules);
  const line = !second ? moveName(first, rules) : rules.gravity ? `columns ${cells}` : cells;
  return after?.value ? `${opponent} wins by ${line}.` : `${opponent} may answer ${line}.`;
}

/** `toWin` is as it was in the question. */
export function attemptText(attempt: Attempt, toWin: boolean, rules: Ruleset): string {
  const { right, side, reply, after } = attempt;
  if (!right) {
    return paragraph(faultText(attempt, rules), punishmentText(attempt, rules), "Try again.");
  }
  return paragraph(
    praiseText(attempt, rules),
    !toWin && `That is ${outlookName(after)}.`,
    reply && `${colourName(rules, other(side))} answers ${moveName(reply, rules)}.`,
    reply && after && prospectText(after),
  );
}

/** Of drill `index`, from 0. */
export function drillTitle({ topic, drills }: Lesson, index: number): string {
  const title = pick<Topic>(topic, {
    [Topic.UNSPECIFIED]: "Find the best move",
    [Topic.WIN_OR_BLOCK]: "Win or block?",
    [Topic.TWO_THREATS]: "Two threats at once",
    [Topic.CENTRE_OPENING]: "X opens in the centre",
    [Topic.CORNER_OPENING]: "X opens in a corner",
    [Topic.OPPOSITE_CORNERS]: "X takes opposite corners",
    [Topic.LINED_UP]: "X lines up behind you",
    [Topic.EDGE_AFTER_CENTRE]: "O answers the centre with an edge",
    [Topic.EDGE_AFTER_CORNER]: "O answers a corner with an edge",
    [Topic.WHOLE_GAME]: "A whole game",
  });
  return `Drill ${index + 1} of ${drills}: ${title}`;
}

export function drillTask({ pupil, goal }: Lesson, rules: Ruleset): string {
  const task = goal === Value.WIN ? "Find the win." : "Hold the draw.";
  return paragraph(`You are ${colourName(rules, pupil)}.`, task);
}

function slipText(attempt: Attempt, rules: Ruleset): string {
  const { cell = nowhere, side, fault, motive, punishment } = attempt;
  if (!punishment[0]) return faultText(attempt, rules);
  const [move, opponent] = [moveName(cell, rules), colourName(rules, other(side))];
  const answer = `${moveName(punishment[0], rules)}, which ${motiveText(motive, rules)}`;
  return fault === Fault.LOSES
    ? `${move} loses: ${opponent} answers ${answer}.`
    : `${move} only draws: ${opponent} answers ${answer}.`;
}

/** The hint, or what the coach says of the last move. Before either it is empty. */
export function drillComment({ comment, goal }: Lesson, rules: Ruleset): string {
  if (comment.case === "hint") return hintText(comment.value, rules);
  if (comment.case !== "attempt") return "";
  const { right, solved, side, reply, alsoGood } = comment.value;
  if (!right) return paragraph(slipText(comment.value, rules), "Try again.");
  return paragraph(
    praiseText(comment.value, rules),
    reply && (alsoGood[0] ? `Also good: ${choiceOf(alsoGood, rules)}.` : "Nothing else works."),
    reply && `${colourName(rules, other(side))} plays ${moveName(reply, rules)}.`,
    solved && (goal === Value.WIN ? "Solved." : "A draw: solved."),
  );
}

/** With gravity a board labels only its columns. */
function winText(winner: string, line: Cell[], rules: Ruleset): string {
  if (!rules.gravity) {
    return `${winner} wins with ${line.map((cell) => cellName(cell, rules)).join(" ")}.`;
  }
  const columns = line.map(({ col = 0 }) => col + 1);
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  if (left === right) return `${winner} wins with a line up column ${left}.`;
  const isFlat = line.every(({ row }) => row === line[0]?.row);
  const shape = right - left + 1 !== line.length ? "lines" : isFlat ? "a row" : "a diagonal";
  return `${winner} wins with ${shape} across columns ${left} to ${right}.`;
}

/** How the position after `moves` has ended, or nothing while the game goes on. */
export function boardEndingText(board: Board, moves: Cell[], rules: Ruleset): string {
  const { result, reason, line, foul } = board;
  const first = colourName(rules, Side.A);
  if (result === Result.UNSPECIFIED) return "";
  if (reason === Reason.FULL) {
    const isStuck = moves.length < rules.width * rules.height;
    return isStuck ? `Draw: ${first} has no legal cell.` : "Draw: the board is full.";
  }
  if (result !== Result.A && result !== Result.B) return "The game is over.";
  const winner = colourName(rules, result === Result.A ? Side.A : Side.B);
  if (reason === Reason.LINE) return winText(winner, line, rules);
  const last = cellName(moves[moves.length - 1] ?? {}, rules);
  return pick<Foul>(foul, {
    [Foul.UNSPECIFIED]: `${winner} wins.`,
    [Foul.OVERLINE]: `${winner} wins: ${last} is forbidden: Renju forbids ${first} an overline.`,
    [Foul.DOUBLE_FOUR]: `${winner} wins: ${last} is forbidden: Renju forbids ${first} a double four.`,
    [Foul.DOUBLE_THREE]: `${winner} wins: ${last} is forbidden: Renju forbids ${first} a double three.`,
  });
}

const mannersBySkill = [
  "seldom blocks",
  "often misses a line, even its own",
  "often misses a diagonal",
  "blocks most lines, but walks into forks",
  "sees most forks coming",
  "sets traps, and falls for longer ones",
  "misses only long threats",
  "sees a long way ahead",
  "seldom goes wrong",
  "plays as well as it can",
];

const mannersByName: Record<string, string> = {
  random: "plays anywhere",
  easy: "makes mistakes",
  classic: "wins if it can, and blocks if it must",
  hard: "looks a few moves ahead",
};

export function mannerText({ level, skill }: Level): string {
  return (skill === undefined ? mannersByName[level] : mannersBySkill[skill]) ?? "has its own ways";
}
