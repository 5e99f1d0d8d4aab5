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
import { counted, settingsText } from "../words";

const formats: Partial<Record<Format, string>> = {
  [Format.SWISS]: "Swiss",
  [Format.ROUND_ROBIN]: "Round robin",
  [Format.MATCH]: "Match",
  [Format.GAUNTLET]: "Gauntlet",
  [Format.LADDER]: "Ladder",
};

const states: Partial<Record<TournamentState, string>> = {
  [TournamentState.OPEN]: "taking entrants",
  [TournamentState.RUNNING]: "live",
  [TournamentState.FINISHED]: "finished",
  [TournamentState.STOPPED]: "called off",
};

export function takesEntrants(summary: TournamentSummary): boolean {
  return summary.settings?.format === Format.LADDER
    ? !isOver(summary)
    : summary.state === TournamentState.OPEN;
}

export function titleOf({ settings }: TournamentSummary): string {
  return settings?.title || (formats[settings?.format ?? Format.UNSPECIFIED] ?? "Tournament");
}

export function Facts({ summary }: { summary: TournamentSummary }): JSX.Element {
  const { settings, state, entrants, gamesFinished, gamesPlanned } = summary;
  const isLadder = settings?.format === Format.LADDER;
  const games =
    isOver(summary) || isLadder
      ? counted(gamesFinished, "game")
      : gamesPlanned > 0 && `${gamesFinished} of ${gamesPlanned} games`;
  const stage = takesEntrants(summary) && settings?.listed ? "open to all" : states[state];
  const facts = [
    settings && formats[settings.format],
    settingsText(settings?.game),
    counted(entrants, "entrant"),
    settings?.format === Format.SWISS &&
      state === TournamentState.RUNNING &&
      `round ${summary.round} of ${settings.rounds}`,
    games,
  ];
  return (
    <small>
      <span class={isOver(summary) ? "tag" : "tag live"}>
        {isLadder && isOver(summary) ? "closed" : stage}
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
    <Dialog title="A new tournament" onClose={onClose}>
      <Form onSend={(field) => void create(field).catch(setError)}>
        <Field label="Title" name="title" maxLength={60} autocapitalize="sentences" spellcheck />
        <TermsFields withGame />
        <div class="fields">
          <Select
            label="Format"
            value={`${plan.format}`}
            onSet={(format) => lastPlan.update({ format: Number(format) })}
            options={Object.entries(formats).reverse()}
          />
          {plan.format !== Format.LADDER && (
            <Select
              label="Games a meeting"
              value={`${plan.games}`}
              onSet={(games) => lastPlan.update({ games: Number(games) })}
              options={["1", "2", "4", "6", "10"].map((games) => [games, games])}
            />
          )}
          {plan.format === Format.SWISS && (
            <Field
              label="Rounds"
              name="rounds"
              type="number"
              min={1}
              max={100}
              placeholder="enough"
            />
          )}
          {plan.format !== Format.LADDER && (
            <Field
              label="Start at entrants"
              name="size"
              type="number"
              min={2}
              max={1000}
              placeholder="by hand"
            />
          )}
        </div>
        {!mayList && (
          <Note>Yours is entered by its link. Only moderators list tournaments here.</Note>
        )}
        {!mayRate && (
          <Note>Its games are casual. Only moderators make rated tournaments here.</Note>
        )}
        <Trouble error={error} />
        <p class="buttons">
          <button class="primary">Create it</button>
          {mayRate && <RatedCheck />}
          {mayList && (
            <Check
              label="Anyone may enter"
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
        <Title text="Tournaments" />
        {!account.watchOnly && (
          <button class="primary" onClick={() => setCreating(true)}>
            New tournament
          </button>
        )}
      </header>
      {creating && <Creation onClose={() => setCreating(false)} />}
      <Listed list={list} empty="There has been none yet. Create one, and send its link round.">
        {(tournaments) => <TournamentRows tournaments={tournaments} />}
      </Listed>
    </div>
  );
}
