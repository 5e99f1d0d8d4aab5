// Reading and writing files, which is the house's work. What is larger than a frame goes in pieces.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";

import { boardOf, nameOf } from "../catalog";
import { changed } from "../model/changes";
import { link } from "../model/connection";
import { type Answer, type Question, answerIn } from "../model/study";
import { flattened, shownAt, treeOf, unflattened } from "../model/tree";
import { Refusal, isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { saveFile } from "../parts/share";
import {
  type Analysis,
  AnalysisSchema,
  Cause,
  ErrorCode,
  KeptSchema,
  StudySchema,
  type Variations,
} from "../protocol";
import { t } from "../words/language";
import { type Source, type Work, workOn } from "./work";

const pieceBytes = 60_000;
const mostTries = 5;

export class Cancelled extends Error {}

/** How far the message that is on its way in pieces has come, from 0 to 1. */
export let progress: number | undefined;
/** The id of the file that the house has open, as far as the page knows. */
let open: string | undefined;
/** The house keeps one answer at a time, so each exchange waits for those before it. */
let queue: Promise<unknown> = Promise.resolve();
let stopper = new AbortController();

function send(body: Question): Promise<Analysis> {
  return link.ask("analyse", { body: { case: "study", value: { body } } }, "analysis");
}

/** Frees the server's memory. The file is sent again when it is needed. */
export function closeFile(): void {
  open = undefined;
  send({ case: "close", value: true }).catch(() => undefined);
}

/** Ends every exchange, with `Cancelled`. */
export function cancel(): void {
  stopper.abort();
  [stopper, queue, progress] = [new AbortController(), Promise.resolve(), undefined];
  closeFile();
  changed();
}

async function exchange(body: Question, signal: AbortSignal): Promise<Analysis> {
  const ask = async (question: Question, share?: number) => {
    signal.throwIfAborted();
    progress = share;
    const answer = await send(question);
    signal.throwIfAborted();
    return answer;
  };
  const sent = toBinary(StudySchema, create(StudySchema, { body }));
  const kind = body.case === "read" ? "readPiece" : "writePiece";
  const askWith = (offset: number) => {
    const content = sent.subarray(offset, offset + pieceBytes);
    const value = { content, offset: BigInt(offset), size: BigInt(sent.length) };
    return ask({ case: kind, value }, offset / sent.length);
  };
  let answer = await (sent.length > pieceBytes ? askWith(0) : ask(body));
  for (let offset = pieceBytes; offset < sent.length; offset += pieceBytes)
    answer = await askWith(offset);
  if (answer.body.case !== "piece") return answer;
  const whole = new Uint8Array(Number(answer.body.value.size));
  for (let offset = 0; ;) {
    const { content } = answerIn(answer, "piece");
    whole.set(content, offset);
    offset += content.length;
    if (offset >= whole.length) return fromBinary(AnalysisSchema, whole);
    answer = await ask({ case: "more", value: BigInt(offset) }, offset / whole.length);
  }
}

/** The refusals for a file's size, in words that say where else it can be opened. */
function worded(error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  const { cause, code, most, perAddress } = error.details;
  if (cause !== Cause.TOO_LARGE) return error;
  const size = Math.round((100 * Number(most)) / 2 ** 20) / 100;
  if (code === ErrorCode.HOUSE_BUSY && !perAddress)
    return new Error(t("The computer is busy. Try again in a moment."));
  if (!most) return error;
  return new Error(
    perAddress
      ? t("Players at your address may have {size, number} MiB of files open at once.", { size })
      : t(
          "This server takes files of up to {size, number} MiB. To open a larger one, run “inarow web” on your own computer.",
          { size },
        ),
  );
}

/** A job that can be cancelled. It starts again if the house has lost the file or its pieces. */
export function inTurn<Value>(job: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const { signal } = stopper;
  const persist = async () => {
    for (let tries = 1; ; ++tries) {
      try {
        return await job(signal);
      } catch (error) {
        const isLost = isRefusal(error, ErrorCode.SUPERSEDED, ErrorCode.HOUSE_ABSENT);
        if (signal.aborted || !isLost || tries === mostTries) throw worded(error);
        open = undefined;
        await new Promise((resolve) => setTimeout(resolve, 500 * (tries - 1)));
      } finally {
        if (!signal.aborted) progress = undefined;
      }
    }
  };
  const done = queue.then(persist);
  queue = done.catch(() => undefined);
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Cancelled(t("That has been cancelled.")));
    signal.addEventListener("abort", stop);
    void done.then(resolve, reject).then(() => signal.removeEventListener("abort", stop));
  });
}

/** The server is told a large file's size first, so that one beyond its limit is never read. */
export function contentOf(file: Blob): Promise<Uint8Array> {
  return inTurn(async (signal) => {
    if (file.size > pieceBytes) {
      open = undefined;
      await send({ case: "readPiece", value: { size: BigInt(file.size) } });
      signal.throwIfAborted();
    }
    return new Uint8Array(await file.arrayBuffer());
  });
}

export type GivenFile = Pick<Source, "name" | "content" | "ruleset" | "encoding" | "undecoded">;

async function read(file: GivenFile, signal: AbortSignal): Promise<Variations> {
  open = undefined;
  return answerIn(await exchange({ case: "read", value: file }, signal), "variations");
}

/** A question about the games of that file. It is dropped if it is unwanted when its turn comes. */
export function askAbout<Case extends Analysis["body"]["case"]>(
  source: Source,
  body: Question,
  kind: Case,
  isWanted = () => true,
): Promise<Answer<Case>> {
  return inTurn(async (signal) => {
    if (!isWanted()) throw new Cancelled();
    if (open !== source.id) await read(source, signal);
    open = source.id;
    return answerIn(await exchange(body, signal), kind);
  });
}

/** A game opens at its end, a library at its start, and a puzzle at its set-up stones. */
function workOf(game: Variations, source: Source): Work {
  const root = unflattened(game);
  const whole = shownAt(
    { rules: boardOf(game.ruleset ?? source.ruleset), root, line: [], ply: 0 },
    [],
  );
  const { setUp } = fromBinary(KeptSchema, root.notes?.kept ?? new Uint8Array());
  const isLibrary = root.size > 10 * whole.line.length;
  const tree = { ...whole, ply: setUp.length || (isLibrary ? 0 : whole.line.length) };
  return { ...workOn(tree), source, caption: game.caption, rulesAssumed: game.rulesAssumed };
}

/** A file of many games starts with an empty board, from which to explore them. */
export function openFile(file: GivenFile): Promise<Work> {
  return inTurn(async (signal) => {
    try {
      const first = await read(file, signal);
      const { games, skipped, skippedLine, undecoded, rulesAssumed } = first;
      open = randomToken();
      const source = { ...file, id: open, games, skipped, skippedLine, undecoded };
      if (games > 1)
        return { ...workOn(treeOf(boardOf(first.ruleset ?? file.ruleset))), source, rulesAssumed };
      closeFile();
      return workOf(first, source);
    } catch (error) {
      if (!signal.aborted) closeFile();
      throw error;
    }
  });
}

export async function openGame(source: Source, index: number): Promise<Work> {
  const game = await askAbout(source, { case: "game", value: index }, "variations");
  return workOf(game, source);
}

/** A game that had a file to itself keeps that file's name. */
export async function save({ tree: { rules, root }, source }: Work): Promise<void> {
  const stem = source?.games === 1 && source.name.replace(/\.[^.]*$/, "");
  const value = { ruleset: rules, ...flattened(root) };
  const answer = await inTurn((signal) => exchange({ case: "write", value }, signal));
  const name = stem || `inarow-${nameOf(rules)}`;
  saveFile(`${name}.sgf`, "application/x-go-sgf", answerIn(answer, "sgf"));
}
