import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { standing } from "../community/standing";
import { link } from "../model/connection";
import { isOver } from "../model/entries";
import { account } from "../model/identity";
import { needName } from "../model/naming";
import { go, pathTo } from "../model/place";
import { site } from "../model/site";
import { Stored } from "../model/stored";
import { randomId } from "../net/random";
import { Dialog, Listed, Note, Title, Trouble } from "../parts/basics";
import { Check, Field, Form, Select } from "../parts/fields";
import { useList } from "../parts/hooks";
import { RatedCheck, TermsFields, chosenTerms, setup } from "../parts/setup";
import { Format, TournamentState, type TournamentSummary } from "../protocol";
import { settingsText } from "../words";
import { t } from "../words/language";

const formats: Partial<Record<Format, string>> = {
  [Format.SWISS]: t("a tournament|Swiss"),
  [Format.ROUND_ROBIN]: t("a tournament|Round robin"),
  [Format.MATCH]: t("a tournament|Match"),
  [Format.GAUNTLET]: t("a tournament|Gauntlet"),
  [Format.LADDER]: t("a tournament|Ladder"),
};

const states: Partial<Record<TournamentState, string>> = {
  [TournamentState.OPEN]: t("a tournament|taking entrants"),
  [TournamentState.RUNNING]: t("a tournament|live"),
  [TournamentState.FINISHED]: t("a tournament|finished"),
  [TournamentState.STOPPED]: t("a tournament|called off"),
};

export function takesEntrants(summary: TournamentSummary): boolean {
  return summary.settings?.format === Format.LADDER
    ? !isOver(summary)
    : summary.state === TournamentState.OPEN;
}

export function titleOf({ settings }: TournamentSummary): string {
  return settings?.title || (formats[settings?.format ?? Format.UNSPECIFIED] ?? t("Tournament"));
}

export function Facts({ summary }: { summary: TournamentSummary }): JSX.Element {
  const { settings, state, entrants, gamesFinished, gamesPlanned } = summary;
  const isLadder = settings?.format === Format.LADDER;
  const games =
    isOver(summary) || isLadder
      ? t("{count, plural, one {# game} other {# games}}", { count: gamesFinished })
      : gamesPlanned > 0 &&
        t("{done, number} of {count, plural, one {# game} other {# games}}", {
          done: gamesFinished,
          count: gamesPlanned,
        });
  const stage =
    takesEntrants(summary) && settings?.listed ? t("a tournament|open to all") : states[state];
  const facts = [
    settings && formats[settings.format],
    settingsText(settings?.game),
    t("{count, plural, one {# entrant} other {# entrants}}", { count: entrants }),
    settings?.format === Format.SWISS &&
      state === TournamentState.RUNNING &&
      t("round {round} of {rounds}", { round: summary.round, rounds: settings.rounds }),
    games,
  ];
  return (
    <small>
      <span class={isOver(summary) ? "tag" : "tag live"}>
        {isLadder && isOver(summary) ? t("a tournament|closed") : stage}
      </span>{" "}
      {facts.filter(Boolean).join(" · ")}
    </small>
  );
}

export function TournamentRows({ tournaments }: { tournaments: TournamentSummary[] }): JSX.Element {
  return (
    <ul class="rows">
      {tournaments.map((summary) => (
        <li key={summary.id}>
          <a href={pathTo("tournaments", summary.id)}>
            <div>
              <b>
                <bdi>{titleOf(summary)}</bdi>
              </b>
              <Facts summary={summary} />
            </div>
          </a>
        </li>
      ))}
    </ul>
  );
}

const lastPlan = new Stored("tournament", { format: Format.SWISS, games: 2, listed: false });

function Creation({ onClose }: { onClose: () => void }): JSX.Element {
  const [nonce] = useState(randomId);
  const plan = lastPlan.value;
  const [error, setError] = useState<Error>();
  const mayList = standing.moderator || !site.moderatorsListTournaments;
  const mayRate = standing.moderator || !site.moderatorsRateTournaments;
  const create = async (field: (name: string) => string) => {
    await needName();
    const { format, games, listed } = plan;
    const settings = {
      format,
      games: format === Format.LADDER ? 2 : games,
      listed: listed && mayList,
      title: field("title"),
      size: Number(field("size")),
      rounds: Number(field("rounds")),
      game: chosenTerms({ rated: setup.value.rated && mayRate }),
    };
    const { id } = await link.ask("createTournament", { nonce, settings }, "tournamentCreated");
    go(pathTo("tournaments", id));
  };
  return (
    <Dialog title={t("A new tournament")} onClose={onClose}>
      <Form onSend={(field) => void create(field).catch(setError)}>
        <Field
          label={t("a tournament|Title")}
          name="title"
          maxLength={60}
          autocapitalize="sentences"
          spellcheck
        />
        <TermsFields withGame />
        <div class="fields">
          <Select
            label={t("a tournament|Format")}
            value={`${plan.format}`}
            onSet={(format) => lastPlan.update({ format: Number(format) })}
            options={Object.entries(formats).reverse()}
          />
          {plan.format !== Format.LADDER && (
            <Select
              label={t("Games a meeting")}
              value={`${plan.games}`}
              onSet={(games) => lastPlan.update({ games: Number(games) })}
              options={["1", "2", "4", "6", "10"].map((games) => [games, games])}
            />
          )}
          {plan.format === Format.SWISS && (
            <Field
              label={t("Rounds")}
              name="rounds"
              type="number"
              min={1}
              max={100}
              placeholder={t("rounds|enough")}
            />
          )}
          {plan.format !== Format.LADDER && (
            <Field
              label={t("Start at entrants")}
              name="size"
              type="number"
              min={2}
              max={1000}
              placeholder={t("starting a tournament|by hand")}
            />
          )}
        </div>
        {!mayList && (
          <Note>{t("Yours is entered by its link. Only moderators list tournaments here.")}</Note>
        )}
        {!mayRate && (
          <Note>{t("Its games are casual. Only moderators make rated tournaments here.")}</Note>
        )}
        <Trouble error={error} />
        <p class="buttons">
          <button class="primary">{t("a tournament|Create it")}</button>
          {mayRate && <RatedCheck />}
          {mayList && (
            <Check
              label={t("Anyone may enter")}
              value={plan.listed}
              onSet={(listed) => lastPlan.update({ listed })}
            />
          )}
        </p>
      </Form>
    </Dialog>
  );
}

export function TournamentsPage(): JSX.Element {
  const [creating, setCreating] = useState(false);
  const list = useList(
    30,
    (page) => link.ask("listTournaments", { page }, "tournamentList"),
    ({ tournaments }) => tournaments,
  );
  return (
    <div class="narrow">
      <header>
        <Title text={t("Tournaments")} />
        {!account.watchOnly && (
          <button class="primary" onClick={() => setCreating(true)}>
            {t("New tournament")}
          </button>
        )}
      </header>
      {creating && <Creation onClose={() => setCreating(false)} />}
      <Listed
        list={list}
        empty={t("There has been none yet. Create one, and send its link round.")}
      >
        {(tournaments) => <TournamentRows tournaments={tournaments} />}
      </Listed>
    </div>
  );
}
