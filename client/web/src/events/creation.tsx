// The forms that make a tournament.
import type { JSX, RenderableProps } from "preact";
import { useState } from "preact/hooks";

import { isTimed } from "../catalog";
import { standing } from "../community/standing";
import { link } from "../model/connection";
import { needName } from "../model/naming";
import { go, pathTo } from "../model/place";
import { site } from "../model/site";
import { Stored } from "../model/stored";
import type { Asked } from "../net/link";
import { randomId } from "../net/random";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Check, Field, Form, Select, TextField } from "../parts/fields";
import { useAttempt } from "../parts/hooks";
import { RatedCheck, TermsFields, chosenClock, chosenTerms, setup } from "../parts/setup";
import { Format, type TournamentSummary } from "../protocol";
import { formats, titleOf } from "../words/events";
import { t } from "../words/language";
import { durationText } from "../words/refusals";

type Plan = Omit<NonNullable<Asked<"createTournament">["settings"]>, "$typeName">;
type Closing = { onClose: () => void };
type PlanProps = Closing & {
  heading: string;
  title?: string;
  planOf: (field: (name: string) => string) => Plan;
  /** Beside the button. */
  checks?: JSX.Element;
};

/** What both forms have. A start is typed in the reader's own zone. */
function PlanDialog(props: RenderableProps<PlanProps>): JSX.Element {
  const [nonce] = useState(randomId);
  const { run, isBusy, error } = useAttempt();
  const create = async (field: (name: string) => string) => {
    const startUnixMs = BigInt(new Date(field("start") || 0).getTime());
    const settings = {
      ...props.planOf(field),
      title: field("title"),
      season: field("season"),
      startUnixMs,
    };
    await needName();
    const { id } = await link.ask("createTournament", { nonce, settings }, "tournamentCreated");
    go(pathTo("tournaments", id));
  };
  return (
    <Dialog title={props.heading} onClose={props.onClose}>
      <Form onSend={(field) => run(() => create(field))}>
        <Field
          label={t("a tournament|Title")}
          name="title"
          defaultValue={props.title}
          maxLength={60}
          autocapitalize="sentences"
          spellcheck
        />
        {props.children}
        <Trouble error={error} />
        <p class="buttons">
          <button class="primary" aria-busy={isBusy}>
            {t("a tournament|Create it")}
          </button>
          {props.checks}
        </p>
      </Form>
    </Dialog>
  );
}

/** Without a `max`, its year takes six digits. */
function StartField(): JSX.Element {
  const label = t("Start, in your time (optional)");
  return (
    <Field label={label} name="start" type="datetime-local" step="any" max="9999-12-31T00:00" />
  );
}

function SeasonField(): JSX.Element {
  return <Field label={t("Season (optional)")} name="season" maxLength={40} />;
}

const minuteMs = 60_000;

/** For a `Select` of milliseconds. */
function durationOptions(minutes: number[]): string[][] {
  return minutes.map((count) => [
    `${count * minuteMs}`,
    count ? durationText(count * minuteMs) : t("a break|None"),
  ]);
}

export const breakOptions = durationOptions([0, 1, 2, 5, 10, 15, 30, 60, 1440, 7 * 1440]);
const numberOptions = (...counts: number[]) => counts.map((count) => [`${count}`, `${count}`]);

const usual = {
  games: 2,
  breakMs: 0,
  durationMs: 60 * minuteMs,
  noShowMs: 2 * minuteMs,
  playoffs: 2,
};
const lastPlan = new Stored("tournament", { ...usual, format: Format.SWISS, listed: false });

export function Creation({ onClose }: Closing): JSX.Element {
  const plan = lastPlan.value;
  const { format } = plan;
  const mayList = standing.moderator || !site.moderatorsListTournaments;
  const mayRate = standing.moderator || !site.moderatorsRateTournaments;
  const isLadder = format === Format.LADDER;
  const isArena = format === Format.ARENA;
  const hasMeetings = !isLadder && !isArena;
  const has: Record<keyof typeof usual, boolean> = {
    games: hasMeetings,
    noShowMs: hasMeetings,
    breakMs: [Format.SWISS, Format.KNOCKOUT, Format.ROUND_ROBIN].includes(format),
    durationMs: isArena,
    playoffs: format === Format.KNOCKOUT,
  };
  const choice = (name: keyof typeof usual, label: string, options: string[][]) =>
    has[name] && (
      <Select
        {...{ label, options }}
        value={`${plan[name]}`}
        onSet={(value) => lastPlan.update({ [name]: Number(value) })}
      />
    );
  const planOf = (field: (name: string) => string): Plan => ({
    ...Object.fromEntries(Object.entries(plan).filter(([name]) => has[name as keyof typeof has])),
    format,
    listed: plan.listed && mayList,
    description: field("description"),
    size: Number(field("size")),
    rounds: Number(field("rounds")),
    game: chosenTerms({ clock: chosenClock(isArena), rated: setup.value.rated && mayRate }),
  });
  const checks = (
    <>
      {mayRate && <RatedCheck />}
      {mayList && (
        <Check
          label={t("Anyone may enter")}
          value={plan.listed}
          onSet={(listed) => lastPlan.update({ listed })}
        />
      )}
    </>
  );
  return (
    <PlanDialog heading={t("A new tournament")} {...{ planOf, checks, onClose }}>
      <div class="fields">
        <Select
          label={t("a tournament|Format")}
          value={`${format}`}
          onSet={(value) => lastPlan.update({ format: Number(value) })}
          options={[...formats].map(([value, name]) => [`${value}`, name])}
        />
        {format === Format.SWISS && (
          <Field
            label={t("Rounds")}
            name="rounds"
            type="number"
            min={1}
            max={100}
            placeholder={t("rounds|enough")}
          />
        )}
        {choice(
          "durationMs",
          t("Duration"),
          durationOptions([10, 20, 30, 45, 60, 90, 120, 180, 360]),
        )}
        {choice("games", t("Games a meeting"), numberOptions(1, 2, 4, 6, 10))}
        {!isLadder && <StartField />}
      </div>
      <TermsFields withGame quickOnly={isArena} />
      {hasMeetings && !isTimed(chosenClock()) && (
        <Note>{t("Without a clock, one player can keep everybody waiting.")}</Note>
      )}
      <details>
        <summary>{t("Description, season and more")}</summary>
        <TextField label={t("Description")} name="description" maxLength={2000} />
        {!isLadder && (
          <div class="fields">
            <SeasonField />
            {choice("breakMs", t("Break between rounds"), breakOptions)}
            {choice("noShowMs", t("Wait for a no-show"), durationOptions([1, 2, 5, 10, 15]))}
            {choice("playoffs", t("Playoffs in a tie"), numberOptions(0, 1, 2, 3, 5, 10))}
            <Field label={t("Most entrants")} name="size" type="number" min={2} max={1000} />
          </div>
        )}
        {!isLadder && (
          <Note>{t("Without a start time, it starts when you say so, or when it is full.")}</Note>
        )}
      </details>
      {!mayList && (
        <Note>{t("Yours is entered by its link. Only moderators list tournaments here.")}</Note>
      )}
      {!mayRate && (
        <Note>{t("Its games are casual. Only moderators make rated tournaments here.")}</Note>
      )}
    </PlanDialog>
  );
}

/** A knock-out on the terms of a tournament that is over, for the best of it. */
export function Finals({ after, onClose }: Closing & { after: TournamentSummary }): JSX.Element {
  const sizes = [2, 4, 8, 16, 32].filter((size) => size <= after.entrants);
  const [top, setTop] = useState(sizes.includes(4) ? 4 : 2);
  const { game, games, breakMs, noShowMs } = after.settings ?? {};
  const planOf = () => ({
    format: Format.KNOCKOUT,
    seededBy: after.id,
    top,
    game,
    games,
    breakMs,
    noShowMs,
  });
  return (
    <PlanDialog
      heading={t("A knock-out of the best")}
      title={[...t("{title}: knock-out", { title: titleOf(after) })].slice(0, 60).join("")}
      {...{ planOf, onClose }}
    >
      <div class="fields">
        <Select
          label={t("Players")}
          value={`${top}`}
          onSet={(value) => setTop(Number(value))}
          options={sizes.map((size) => [`${size}`, t("The top {size}", { size })])}
        />
        <StartField />
        <SeasonField />
      </div>
      <Note>
        {t("They are invited. Without a start time, it starts once they have all entered.")}
      </Note>
    </PlanDialog>
  );
}
