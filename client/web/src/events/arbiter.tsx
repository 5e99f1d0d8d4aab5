// The tools of the organiser and the arbiters.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { account } from "../model/identity";
import { complain } from "../model/notices";
import { Bar } from "../parts/bars";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Field, Form, Select } from "../parts/fields";
import { useAttempt } from "../parts/hooks";
import { Share, linkTo } from "../parts/share";
import { Format, type Game, Ruling_Kind as Kind, Result, Side, TournamentState } from "../protocol";
import { isolated, nameAt } from "../words";
import { t } from "../words/language";
import { breakOptions } from "./creation";
import { hasFormat, hasRounds } from "./rows";
import type { Shown } from "./standings";

/** A ruling that is being written. */
export interface Draft {
  kind: Kind;
  game?: Game;
}

/** The page hears of no change to a tournament that is over, nor of a stop until its last game. */
type Props = Shown & { onChanged: () => void };

const titles: Partial<Record<Kind, string>> = {
  [Kind.BREAK]: t("Set the break"),
  [Kind.ADMIT]: t("Admit a latecomer"),
  [Kind.HALF_BYE]: t("Give a half-point bye"),
  [Kind.REMOVE]: t("Remove an entrant"),
  [Kind.APPOINT]: t("Appoint an arbiter"),
  [Kind.DISMISS]: t("Dismiss an arbiter"),
};

const notes: Partial<Record<Kind, string>> = {
  [Kind.REMOVE]: t("They cannot enter again."),
  [Kind.RESULT]: t("The game’s own record and the ratings stay as they are."),
};

const replay = "replay";

/** The label and options of a ruling's one list, unless it takes a name that is typed. */
function choiceFor({ kind, game }: Draft, { tournament, summary }: Shown): [string, string[][]?] {
  if (kind === Kind.BREAK) return [t("Break between rounds"), breakOptions];
  if (game) {
    const mayReplay =
      summary.state === TournamentState.RUNNING && !hasFormat(summary, Format.ARENA);
    const results = [
      [`${Result.A}`, t("{name} wins", { name: nameAt(game, Side.A) })],
      [`${Result.B}`, t("{name} wins", { name: nameAt(game, Side.B) })],
      [`${Result.DRAW}`, t("a result|Draw")],
      [`${Result.VOID}`, t("It counts for nobody")],
    ];
    return [
      t("a game|Result"),
      mayReplay ? [...results, [replay, t("a game|Play it again")]] : results,
    ];
  }
  if (kind === Kind.ADMIT || kind === Kind.APPOINT) return [t("Player")];
  const entrants = tournament.standings.flatMap(({ player, removed }) =>
    player && !removed ? player.name : [],
  );
  const names = kind === Kind.DISMISS ? tournament.arbiters : entrants;
  return [t("Player"), [...names].sort().map((name) => [name, name])];
}

export function RulingDialog(props: Props & { draft: Draft; onClose: () => void }): JSX.Element {
  const { draft, summary, onChanged, onClose } = props;
  const { kind, game } = draft;
  const [label, options] = choiceFor(draft, props);
  const [chosen, choose] = useState("");
  const { run, isBusy, error } = useAttempt(() => (onChanged(), onClose()));
  const send = (field: (name: string) => string) => {
    const [number, name] = [Number(chosen), chosen || field("name")];
    const ruling = {
      kind: game && chosen === replay ? Kind.REPLAY : kind,
      note: field("note"),
      round: Number(field("round")),
      ...(game
        ? { gameId: game.id, result: number || 0 }
        : kind === Kind.BREAK
          ? { breakMs: number }
          : { name }),
    };
    run(() => link.ask("arbitrate", { tournamentId: summary.id, ruling }));
  };
  const title = game
    ? t("Correct {first} v {second}", { first: nameAt(game, Side.A), second: nameAt(game, Side.B) })
    : (titles[kind] ?? "");
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSend={send}>
        <div class="fields">
          {options ? (
            <Select label={label} value={chosen} onSet={choose} options={[["", "…"], ...options]} />
          ) : (
            <Field label={label} name="name" required />
          )}
          {kind === Kind.HALF_BYE && (
            <Field
              label={t("Round")}
              name="round"
              type="number"
              min={1}
              max={100}
              placeholder={t("a round|the next")}
            />
          )}
        </div>
        <Field
          label={t("Reason, for all to read (optional)")}
          name="note"
          maxLength={100}
          autocapitalize="sentences"
        />
        {notes[kind] && <Note>{notes[kind]}</Note>}
        <Trouble error={error} />
        <p>
          <button class="primary" disabled={options && !chosen} aria-busy={isBusy}>
            {t("Make the ruling")}
          </button>
        </p>
      </Form>
    </Dialog>
  );
}

/** For a tournament that is not over. */
export function Tools(props: Props & { onDraft: (draft: Draft) => void }): JSX.Element {
  const { tournament, summary, onChanged, onDraft } = props;
  const { id: tournamentId, state, code, entrants, paused } = summary;
  const order = (name: "startTournament" | "stopTournament") =>
    void link.ask(name, { tournamentId }).then(onChanged, complain);
  const rule = (kind: Kind, name = "") =>
    void link.ask("arbitrate", { tournamentId, ruling: { kind, name } }).then(onChanged, complain);
  const isOpen = state === TournamentState.OPEN;
  const isEarly = Number(summary.settings?.startUnixMs) > Date.now();
  const isSwiss = hasFormat(summary, Format.SWISS);
  const organises = summary.organiser === account.name;
  const kinds = [
    (hasRounds(summary) || (isOpen && hasFormat(summary, Format.ROUND_ROBIN))) && Kind.BREAK,
    isSwiss && !isOpen && Kind.ADMIT,
    isSwiss && entrants > 0 && Kind.HALF_BYE,
    entrants > 0 && Kind.REMOVE,
    organises && Kind.APPOINT,
    organises && tournament.arbiters.length > 0 && Kind.DISMISS,
  ].flatMap((kind) => kind || []);
  const warning = t(
    "Call it off? Rated games that are under way are played out, and the rest are void.",
  );
  return (
    <section class="sheet organiser">
      {tournament.asking.map((name) => (
        <Bar key={name} text={t("{name} asks to enter.", { name: isolated(name) })}>
          <button class="primary" onClick={() => rule(Kind.ADMIT, name)}>
            {t("a latecomer|Admit")}
          </button>
          <button onClick={() => confirm(notes[Kind.REMOVE]) && rule(Kind.REMOVE, name)}>
            {t("Decline")}
          </button>
        </Bar>
      ))}
      <p class="buttons">
        {isOpen && (
          <button
            class={isEarly ? undefined : "primary"}
            disabled={entrants < 2 && !hasFormat(summary, Format.ARENA)}
            onClick={() =>
              (!isEarly || confirm(t("Start now, before the announced time?"))) &&
              order("startTournament")
            }
          >
            {t("Start the games")}
          </button>
        )}
        {(!isOpen || paused || !!summary.settings?.startUnixMs) && (
          <button
            class={paused ? "primary" : undefined}
            onClick={() => rule(paused ? Kind.RESUME : Kind.PAUSE)}
          >
            {paused ? t("a tournament|Resume") : t("a tournament|Pause")}
          </button>
        )}
      </p>
      <details open={isOpen && !summary.settings?.top}>
        <summary>{t("The link for entrants")}</summary>
        <Share label={t("The tournament’s link")} link={linkTo("join", code)} />
      </details>
      <details>
        <summary>{t("Arbiter’s tools")}</summary>
        <p class="buttons">
          {kinds.map((kind) => (
            <button key={kind} onClick={() => onDraft({ kind })}>
              {titles[kind]}
            </button>
          ))}
          {organises && (
            <button onClick={() => confirm(warning) && order("stopTournament")}>
              {t("a tournament|Call it off")}
            </button>
          )}
        </p>
      </details>
    </section>
  );
}
