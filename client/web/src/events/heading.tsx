// The top of a tournament's page: what and when it is, and how to take part.
import type { ComponentChildren, JSX } from "preact";

import { isSlow } from "../catalog";
import { attend, codes, entries, isOver } from "../model/entries";
import { account, isMadeUp } from "../model/identity";
import { getReady } from "../model/ladders";
import { pathTo } from "../model/place";
import { ownGames } from "../model/tables";
import { waits } from "../model/waits";
import { Bar } from "../parts/bars";
import { LinkButton, Note, Title } from "../parts/basics";
import { useTicks } from "../parts/hooks";
import {
  Attendance,
  Format,
  Ruling_Kind as Kind,
  TournamentState,
  type TournamentSummary,
} from "../protocol";
import { isolated, paragraph } from "../words";
import { namesText, rankText, startText, titleOf, winnersText } from "../words/events";
import { rich, t } from "../words/language";
import { durationText } from "../words/refusals";
import { Countdown, EntryButtons, entryText, removedText } from "./entry";
import { Facts, hasFormat, startOf, takesEntrants } from "./rows";
import { seasonPath } from "./season";
import { type Shown, isOwn } from "./standings";

/** The next thing that the clock brings. */
function nextText(summary: TournamentSummary): ComponentChildren {
  const { state, startedUnixMs, nextRoundUnixMs, settings } = summary;
  const { startUnixMs = 0n, durationMs = 0 } = settings ?? {};
  if (state === TournamentState.OPEN && startUnixMs > Date.now())
    return rich("It starts in {time}.", { time: <Countdown to={startUnixMs} /> });
  if (state === TournamentState.OPEN && startUnixMs && summary.entrants < 2)
    return t("It starts as soon as it has two entrants.");
  if (state !== TournamentState.RUNNING) return undefined;
  if (nextRoundUnixMs && !entries.has(summary.id))
    return rich("The next round starts in {time}.", { time: <Countdown to={nextRoundUnixMs} /> });
  const end = startedUnixMs + BigInt(durationMs);
  return durationMs > 0 && rich("It ends in {time}.", { time: <Countdown to={end} /> });
}

function When({ summary }: { summary: TournamentSummary }): JSX.Element {
  const isOpen = summary.state === TournamentState.OPEN;
  const durationMs = isOpen && summary.settings?.durationMs;
  useTicks(isOpen, 1000);
  return (
    <p class="when">
      {startOf(summary) > 0 && <time>{startText(startOf(summary))}</time>}{" "}
      <b>{nextText(summary)}</b>{" "}
      {!!durationMs && (
        <span>{t("It lasts {duration}.", { duration: durationText(durationMs) })}</span>
      )}
    </p>
  );
}

const keepOpen = t("Keep this page open, and your game will come by itself.");

function Taking({ tournament, summary }: Shown): JSX.Element | null {
  const { id, state } = summary;
  const [entry, own] = [entries.get(id), tournament.standings.find(isOwn)];
  const playing = ownGames().find(({ game }) => game.tournament?.id === id);
  if (entry) {
    const isEarly = state === TournamentState.OPEN && entry.attendance === Attendance.PRESENT;
    const advice = t(
      "Have any page of this site open at the start, and your game will come by itself.",
    );
    return (
      <Bar
        text={
          <>
            {entryText(entry) ?? t("a tournament|You are in.")}{" "}
            {isEarly && !isSlow(summary.settings?.game?.clock) && advice}
          </>
        }
      >
        {playing && (
          <LinkButton to={pathTo("games", playing.game.id)} label={t("Go to the game")} primary />
        )}
        <EntryButtons entry={entry} />
      </Bar>
    );
  }
  if (own?.removed) return <Note>{removedText}</Note>;
  if (account.watchOnly || playing) return null;
  if (waits().some((wait) => wait.tournament === id))
    return <Note>{paragraph(t("a tournament|You are in."), keepOpen)}</Note>;
  const isAdmitted = tournament.rulings.some(
    ({ kind, name }) => kind === Kind.ADMIT && name === account.name,
  );
  const isLate = !own && !isAdmitted && !takesEntrants(summary);
  if (isLate && !hasFormat(summary, Format.SWISS)) return null;
  const code = summary.code || codes.value[id];
  const isLadder = hasFormat(summary, Format.LADDER);
  const most = summary.settings?.top;
  if (!code && (isLadder || !(own || isAdmitted || most)))
    return <Note>{t("To play, open the link that the organiser has sent round.")}</Note>;
  const enter = () => (isLadder ? getReady(id, code) : attend(id, Attendance.PRESENT, code));
  // Whoever has qualified has an entry, unless they have declined and now think better of it.
  return (
    <p class="buttons">
      <button class={most ? undefined : "primary"} onClick={enter}>
        {own ? t("I am ready to play") : isLate ? t("Ask to enter") : t("Enter the tournament")}
      </button>
      {!!most && (
        <small>{t("That is only for the top {most} of an earlier tournament.", { most })}</small>
      )}
    </p>
  );
}

export function Heading(shown: Shown): JSX.Element {
  const { tournament, summary } = shown;
  const { description, season, seededBy } = summary.settings ?? {};
  const arbiters = [summary.organiser, ...tournament.arbiters].filter(Boolean);
  const [winners, rank] = [winnersText(tournament), rankText(tournament, account.name)];
  return (
    <>
      <header>
        <div>
          <Title text={titleOf(summary)} />
          <p class="facts">
            <Facts summary={summary} />
            {arbiters.length > 0 && (
              <small>{t("Run by {names}", { names: namesText(arbiters) })}</small>
            )}
            {season && (
              <a href={seasonPath(season)}>{t("Season: {name}", { name: isolated(season) })}</a>
            )}
            {seededBy && (
              <a href={pathTo("tournaments", seededBy)}>{t("Where the seeds come from")}</a>
            )}
          </p>
          <When summary={summary} />
          {rank && <p class="rank">{rank}</p>}
        </div>
        {winners && <p class="champion">{winners}</p>}
        {!isOver(summary) && <Taking {...shown} />}
      </header>
      {entries.has(summary.id) && isMadeUp(account.name) && (
        <p class="naming">
          {rich("The others see you as {name}. <a>Choose your own name</a>", {
            name: <bdi>{account.name}</bdi>,
            a: (inside) => <a href={pathTo("account")}>{inside}</a>,
          })}
        </p>
      )}
      {description && <p class="written">{description}</p>}
    </>
  );
}
