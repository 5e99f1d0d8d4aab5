// What the coach says, made from the codes of analysis.proto. Each table has a whole sentence
// for every code, and its entry for UNSPECIFIED also serves a code from a later version.
import { create } from "@bufbuild/protobuf";

import { other, rulesOf, sideOfPly } from "../model/game";
import { percentText } from "../outlook";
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
  Sureness,
} from "../protocol";
import { cellName, colourName, listed, moveName, nameAt, paragraph } from "../words";
import { language, locale, t } from "./language";

/** For a message that leaves its cell out. */
const nowhere = create(CellSchema);
const mostChoices = 7;
const longestLine = 13;
/** The manual's English has no comma before the last item. */
const listLocale = language === "en" ? "en-GB" : locale;
const all = new Intl.ListFormat(listLocale);
const either = new Intl.ListFormat(listLocale, { type: "disjunction" });

function pick<Code extends number>(
  code: Code | undefined,
  table: Record<Code | 0, string>,
): string {
  return table[code ?? 0] ?? table[0];
}

function percent(outlook: Outlook | undefined): string {
  return percentText(outlook?.score ?? 0.5);
}

/** How the game stands for a colour or a player. */
function standingText(outlook: Outlook | undefined, name: string): string {
  return pick<Value>(outlook?.value, {
    [Value.UNSPECIFIED]: t("{name}’s chances are an estimated {percent}.", {
      name,
      percent: percent(outlook),
    }),
    [Value.WIN]: t("{name} has a proved win.", { name }),
    [Value.DRAW]: t("{name} has a proved draw.", { name }),
    [Value.LOSS]: t("{name} has a proved loss.", { name }),
  });
}

/** How it stood before a move and after it. */
function changeText({ before, after }: Verdict | Attempt, name: string): string {
  const [from, to] = [percent(before), percent(after)];
  if (!before?.value && !after?.value)
    return t("{name}’s chances go from an estimated {from} to {to}.", { name, from, to });
  return paragraph(
    standingText(after, name),
    pick<Value>(before?.value, {
      [Value.UNSPECIFIED]: t("Before the move, the estimate was {percent}.", { percent: from }),
      [Value.WIN]: t("Before the move, a win was proved."),
      [Value.DRAW]: t("Before the move, a draw was proved."),
      [Value.LOSS]: t("Before the move, a loss was proved."),
    }),
  );
}

/** With gravity, the first says that they are columns. */
function namesOf(cells: Cell[], rules: Ruleset): string[] {
  return cells.map((cell, at) => (at === 0 ? moveName : cellName)(cell, rules));
}

/** "a1, a3 or c1". */
export function choiceOf(cells: Cell[], rules: Ruleset): string {
  return either.format(namesOf(cells, rules));
}

function betterText({ better, betterCount }: Verdict, rules: Ruleset): string {
  if (betterCount <= mostChoices) return t("Better: {moves}.", { moves: choiceOf(better, rules) });
  const few = namesOf(better, rules).slice(0, mostChoices - 1);
  return t("Better: {moves} or {count, plural, one {# other} other {# others}}.", {
    moves: listed(few),
    count: betterCount - few.length,
  });
}

function sequenceOf(cells: Cell[], rules: Ruleset): string {
  const names = namesOf(cells.slice(0, longestLine), rules);
  return names.join(" ") + (cells.length > longestLine ? "…" : "");
}

/** What the move that has just been named does. */
function motiveText(motive: Motive, rules: Ruleset): string {
  const [first, second] = [colourName(rules, Side.A), colourName(rules, Side.B)];
  return pick<Motive>(motive, {
    [Motive.UNSPECIFIED]: t("That looks best."),
    [Motive.WIN]: t("That wins the game."),
    [Motive.BLOCK_AND_FORK]: t("That blocks a line and makes a fork."),
    [Motive.BLOCK]: t("That blocks a line."),
    [Motive.FORK]: t("That makes a fork, two ways to win at once."),
    [Motive.STOP_FORK]: t("That stops a fork."),
    [Motive.THREAT]: t("That threatens to win, and so forces the reply."),
    [Motive.FORK_THREAT]: t("That threatens a fork."),
    [Motive.CENTRE]: t("That takes the centre."),
    [Motive.CORNER]: t("That takes a corner."),
    [Motive.EDGE]: t("That takes an edge."),
    [Motive.OTHER]: t("That keeps the best prospects."),
    [Motive.EVEN_OPENING]: t("That looks like a way to an even opening."),
    [Motive.TAKE_A]: t("That takes {first}, which looks the better colour.", { first }),
    [Motive.TAKE_B]: t("That takes {second}, which looks at least as good as {first}.", {
      first,
      second,
    }),
    [Motive.ADD_TWO]: t(
      "That hands the choice back, since neither colour looks good enough to take.",
    ),
    [Motive.EVEN_COUNT]: t("That looks like the number that makes the game most even."),
    [Motive.BEST_OFFERS]: t("That gives {first} the fifth moves that look best.", { first }),
    [Motive.WORST_OFFER]: t("That looks like the worst of the offers for {first}.", { first }),
  });
}

function prospectText(outlook: Outlook): string {
  const { moves } = outlook;
  return pick<Value>(outlook.value, {
    [Value.UNSPECIFIED]: t("Your chances are {percent}: an estimate, not a proof.", {
      percent: percent(outlook),
    }),
    [Value.WIN]: t("You win within {moves, plural, one {# move} other {# moves}}.", { moves }),
    [Value.DRAW]: t("Best play draws."),
    [Value.LOSS]: t("Best play beats you within {moves, plural, one {# move} other {# moves}}.", {
      moves,
    }),
  });
}

/** What a hint says to do. */
function deedText({ choice, cell = nowhere, count, offers, motive }: Hint, rules: Ruleset): string {
  const deeds: Partial<Record<Choice, string>> = {
    [Choice.SWAP]: t("Swap colours."),
    [Choice.TWO]: t("Add two pieces."),
    [Choice.COUNT]: t("Name the number {count}.", { count }),
    [Choice.OFFER]: t("Offer {moves}.", { moves: all.format(namesOf(offers, rules)) }),
  };
  const move = moveName(cell, rules);
  const isOffered = motive === Motive.WORST_OFFER;
  return deeds[choice] ?? (isOffered ? t("Keep {move}.", { move }) : t("Play {move}.", { move }));
}

export function hintText(hint: Hint, rules: Ruleset): string {
  const { motive, line, outlook } = hint;
  return paragraph(
    deedText(hint, rules),
    motiveText(motive, rules),
    line.length > 0 && t("Play may go {line}.", { line: sequenceOf(line, rules) }),
    outlook && prospectText(outlook),
  );
}

/** Of move number `ply`, from 1, which was at `cell`. */
export function verdictText(verdict: Verdict, ply: number, cell: Cell, rules: Ruleset): string {
  const move = { ply, move: moveName(cell, rules) };
  const colour = colourName(rules, sideOfPly(ply - 1));
  const [standing, change] = [standingText(verdict.after, colour), changeText(verdict, colour)];
  return paragraph(
    pick<Judgement>(verdict.judgement, {
      [Judgement.UNSPECIFIED]: paragraph(t("Move {ply}, {move}, is not judged.", move), standing),
      [Judgement.OPENING]: paragraph(
        t("Move {ply}, {move}, is part of the opening.", move),
        standing,
      ),
      [Judgement.LIKELY_SOUND]: paragraph(
        verdict.after?.value === Value.LOSS
          ? t("Move {ply}, {move}, loses, but the game may have been lost already.", move)
          : t("Move {ply}, {move}, looks sound.", move),
        change,
      ),
      [Judgement.LIKELY_MISTAKE]: paragraph(
        verdict.sureness === Sureness.UNSURE
          ? t("Move {ply}, {move}, may be a mistake.", move)
          : t("Move {ply}, {move}, looks like a mistake.", move),
        change,
      ),
      [Judgement.WIN_TO_DRAW]: t("Move {ply}, {move}, throws away the win, and only draws.", move),
      [Judgement.WIN_TO_LOSS]: t("Move {ply}, {move}, throws away the win, and loses.", move),
      [Judgement.DRAW_TO_LOSS]: t("Move {ply}, {move}, throws away the draw, and loses.", move),
      [Judgement.ALREADY_LOST]: verdict.mistake
        ? t("Move {ply}, {move}, hastens the end of a game that is already lost.", move)
        : t("Move {ply}, {move}, changes nothing: the game is already lost.", move),
      [Judgement.HOLDS_DRAW]: t("Move {ply}, {move}, holds the draw.", move),
      [Judgement.KEEPS_WIN]: t("Move {ply}, {move}, keeps the win.", move),
      [Judgement.WINS]: t("Move {ply}, {move}, wins the game.", move),
    }),
    verdict.better.length > 0 && betterText(verdict, rules),
  );
}

/** A label: how sure a mistake is, or else whether the value after the move is proved. */
export function surenessText({ mistake, sureness, proven, after }: Verdict): string {
  if (sureness === Sureness.UNSURE) return t("of a mistake|unsure");
  if (mistake && !proven) return t("of a mistake|likely");
  return after?.value ? t("proved") : t("not proved");
}

export function summaryText({ decision, verdicts }: Review, game: Game): string {
  if (!decision) return t("There are no moves to review.");
  const { kind, side, ply, cell = nowhere, outlook } = decision;
  const name = nameAt(game, side);
  const move = { ply, name, move: moveName(cell, rulesOf(game)) };
  const isSure = verdicts[ply - 1]?.proven;
  const proved = verdicts.filter(({ proven }) => proven).length;
  return paragraph(
    pick<Decided>(kind, {
      [Decided.UNSPECIFIED]: t("The moves have been reviewed."),
      [Decided.NOT_FOUND]: t("No move is found to have decided the game."),
      [Decided.OFF_THE_BOARD]: paragraph(
        t("The game was not played to its end."),
        standingText(outlook, name),
      ),
      [Decided.LOSING_MOVE]: isSure
        ? t("Move {ply} ({name}, {move}) lost the game.", move)
        : t("Move {ply} ({name}, {move}) probably lost the game.", move),
      [Decided.WIN_SLIPPED]: isSure
        ? t("Move {ply} ({name}, {move}) let the last win slip.", move)
        : t("Move {ply} ({name}, {move}) probably let the last win slip.", move),
      [Decided.LOST_IN_OPENING]: t("{name} came out of the opening lost.", move),
      [Decided.LOST_FROM_START]: t("{name} never had a move that held.", move),
      [Decided.LOST_BY_MOVE]: t("{name} was lost by move {ply} at the latest.", move),
    }),
    proved === verdicts.length
      ? t("Every verdict is proved.")
      : t("Verdicts that are proved: {proved} of {count}.", { proved, count: verdicts.length }),
  );
}

function praiseText({ cell = nowhere, motive }: Attempt, rules: Ruleset): string {
  const move = moveName(cell, rules);
  return paragraph(
    t("Right: {move}.", { move }),
    motive !== Motive.UNSPECIFIED && motiveText(motive, rules),
  );
}

function faultText(attempt: Attempt, rules: Ruleset): string {
  const move = moveName(attempt.cell ?? nowhere, rules);
  const wrong = t("Not {move}.", { move });
  return pick<Fault>(attempt.fault, {
    [Fault.UNSPECIFIED]: wrong,
    [Fault.LOSES]: t("Not {move}: it loses.", { move }),
    [Fault.ONLY_DRAWS]: t("Not {move}: it only draws.", { move }),
    [Fault.NO_WIN_FOUND]: t("Not {move}: no win is found after it.", { move }),
    [Fault.WORSENS]: paragraph(wrong, changeText(attempt, colourName(rules, attempt.side))),
    [Fault.ILLEGAL]: t("Not {move}: it cannot be played.", { move }),
  });
}

/** `side` made the move that is answered. */
function answerText(side: Side, cell: Cell, rules: Ruleset): string {
  const colour = colourName(rules, other(side));
  return t("{colour} answers {move}.", { colour, move: moveName(cell, rules) });
}

/** `toWin` is as it was in the question. */
export function attemptText(attempt: Attempt, toWin: boolean, rules: Ruleset): string {
  const { right, side, reply, after } = attempt;
  if (!right) {
    return paragraph(faultText(attempt, rules), t("Try again."));
  }
  return paragraph(
    praiseText(attempt, rules),
    !toWin && standingText(after, colourName(rules, side)),
    reply && answerText(side, reply, rules),
    reply && after && prospectText(after),
  );
}

/** Of drill `index`, from 0. */
export function drillTitle({ topic, drills }: Lesson, index: number): string {
  const title = pick<Topic>(topic, {
    [Topic.UNSPECIFIED]: t("Find the best move"),
    [Topic.WIN_OR_BLOCK]: t("Win or block?"),
    [Topic.TWO_THREATS]: t("Two threats at once"),
    [Topic.CENTRE_OPENING]: t("X opens in the centre"),
    [Topic.CORNER_OPENING]: t("X opens in a corner"),
    [Topic.OPPOSITE_CORNERS]: t("X takes opposite corners"),
    [Topic.LINED_UP]: t("X lines up behind you"),
    [Topic.EDGE_AFTER_CENTRE]: t("O answers the centre with an edge"),
    [Topic.EDGE_AFTER_CORNER]: t("O answers a corner with an edge"),
    [Topic.WHOLE_GAME]: t("A whole game"),
  });
  return t("Drill {number} of {drills}: {title}", { number: index + 1, drills, title });
}

export function drillTask({ pupil, goal }: Lesson, rules: Ruleset): string {
  const colour = colourName(rules, pupil);
  return goal === Value.WIN
    ? t("You are {colour}. Find the win.", { colour })
    : t("You are {colour}. Hold the draw.", { colour });
}

/** The hint, or what the coach says of the last move. Before either it is empty. */
export function drillComment({ comment, goal }: Lesson, rules: Ruleset): string {
  if (comment.case === "hint") return hintText(comment.value, rules);
  if (comment.case !== "attempt") return "";
  const { right, solved, side, reply, alsoGood, motive, punishment } = comment.value;
  if (!right) {
    return paragraph(
      faultText(comment.value, rules),
      punishment[0] && paragraph(answerText(side, punishment[0], rules), motiveText(motive, rules)),
      t("Try again."),
    );
  }
  const moves = choiceOf(alsoGood, rules);
  return paragraph(
    praiseText(comment.value, rules),
    reply && (moves ? t("Also good: {moves}.", { moves }) : t("Nothing else works.")),
    reply && answerText(side, reply, rules),
    solved && (goal === Value.WIN ? t("Solved.") : t("A draw: solved.")),
  );
}

/** With gravity a board labels only its columns. */
function winText(colour: string, line: Cell[], rules: Ruleset): string {
  if (!rules.gravity)
    return t("{colour} wins with {line}.", { colour, line: namesOf(line, rules).join(" ") });
  const columns = line.map(({ col = 0 }) => col + 1);
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  return left === right
    ? t("{colour} wins with a line up column {left}.", { colour, left })
    : t("{colour} wins across columns {left} to {right}.", { colour, left, right });
}

/** How the position after `moves` has ended, or nothing while the game goes on. */
export function boardEndingText(board: Board, moves: Cell[], rules: Ruleset): string {
  const { result, reason, line, foul } = board;
  if (result === Result.UNSPECIFIED) return "";
  if (reason === Reason.FULL) {
    return moves.length < rules.width * rules.height
      ? t("Draw: {colour} has no legal cell.", { colour: colourName(rules, Side.A) })
      : t("Draw: the board is full.");
  }
  if (result !== Result.A && result !== Result.B) return t("The game is over.");
  const colour = colourName(rules, result === Result.A ? Side.A : Side.B);
  if (reason === Reason.LINE) return winText(colour, line, rules);
  const last = { colour, move: cellName(moves[moves.length - 1] ?? {}, rules) };
  return pick<Foul>(foul, {
    [Foul.UNSPECIFIED]: t("{colour} wins.", last),
    [Foul.OVERLINE]: t("{colour} wins: {move} is a forbidden overline.", last),
    [Foul.DOUBLE_FOUR]: t("{colour} wins: {move} is a forbidden double four.", last),
    [Foul.DOUBLE_THREE]: t("{colour} wins: {move} is a forbidden double three.", last),
  });
}

const mannersBySkill = [
  t("a computer level|seldom blocks"),
  t("a computer level|often misses a line, even its own"),
  t("a computer level|often misses a diagonal"),
  t("a computer level|blocks most lines, but walks into forks"),
  t("a computer level|sees most forks coming"),
  t("a computer level|sets traps, and falls for longer ones"),
  t("a computer level|misses only long threats"),
  t("a computer level|sees a long way ahead"),
  t("a computer level|seldom goes wrong"),
  t("a computer level|plays as well as it can"),
];

const mannersByName: Record<string, string> = {
  random: t("a computer level|plays anywhere"),
  easy: t("a computer level|makes mistakes"),
  classic: t("a computer level|wins if it can, and blocks if it must"),
  hard: t("a computer level|looks a few moves ahead"),
};

/** A label, to stand by itself or in a list. */
export function mannerText({ level, skill }: Level): string {
  const manner = skill === undefined ? mannersByName[level] : mannersBySkill[skill];
  return manner ?? t("a computer level|has its own ways");
}
