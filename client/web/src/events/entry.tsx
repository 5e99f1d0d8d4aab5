// What an entrant is told and can answer, in the inbox and on the tournament's page alike.
import type { ComponentChildren, JSX } from "preact";

import { type OwnEntry, attend } from "../model/entries";
import { useTicks } from "../parts/hooks";
import { Attendance, Format, Entry_Phase as Phase, TournamentState } from "../protocol";
import { isolated, timeText } from "../words";
import { titleOf } from "../words/events";
import { rich, t } from "../words/language";

export function Countdown({ to }: { to: bigint }): JSX.Element {
  const ms = Math.max(0, Number(to) - Date.now());
  useTicks(ms > 0, 500);
  return <span role="timer">{timeText(Math.ceil(ms / 1000) * 1000, false)}</span>;
}

export const removedText = t("An arbiter has removed you.");

/** Whether they have just played, and will count as ready in a moment. */
function isCatchingBreath({ phase, attendance, readyUnixMs }: OwnEntry): boolean {
  return phase === Phase.AWAITED && attendance === Attendance.PRESENT && readyUnixMs > 0;
}

function dueText(entry: OwnEntry): ComponentChildren {
  const { readyUnixMs, forfeitUnixMs } = entry;
  if (isCatchingBreath(entry))
    return rich("You play on in {time}.", { time: <Countdown to={readyUnixMs} /> });
  if (!forfeitUnixMs) return t("Your game is due.");
  return rich("Your game is due. You may forfeit in {time}.", {
    time: <Countdown to={forfeitUnixMs} />,
  });
}

/** Nothing during a game, which speaks for itself. */
export function entryText(entry: OwnEntry): ComponentChildren {
  const { summary, attendance, phase, opponent, forfeitUnixMs } = entry;
  const { state, paused, nextRoundUnixMs, settings } = summary;
  const [name, title] = [isolated(opponent), isolated(titleOf(summary))];
  if (phase === Phase.REMOVED) return removedText;
  if (phase === Phase.KNOCKED_OUT) return t("You are knocked out.");
  if (phase === Phase.PLAYING) return undefined;
  if (attendance === Attendance.INVITED) return t("You are invited to {title}.", { title });
  if (attendance === Attendance.ASKING) return t("Waiting for an arbiter to admit you");
  if (attendance === Attendance.WITHDRAWN) return t("You have withdrawn.");
  if (paused) return t("An arbiter has paused the tournament.");
  if (state === TournamentState.OPEN) return t("a tournament|You are in.");
  if (nextRoundUnixMs)
    return rich("The next round starts in {time}.", { time: <Countdown to={nextRoundUnixMs} /> });
  if (phase === Phase.HALF_BYE) return t("You sit out this round, for half the points.");
  if (phase === Phase.BYE)
    return settings?.format === Format.SWISS
      ? t("You have a bye this round, which scores as a win.")
      : t("You have a bye this round.");
  if (attendance === Attendance.RESTING && !forfeitUnixMs) return t("You are resting.");
  if (phase === Phase.AWAITED) return dueText(entry);
  if (phase !== Phase.READY) return t("Waiting for the other games to end");
  if (!opponent) return t("Waiting for an opponent");
  if (!forfeitUnixMs) return t("Waiting for {name}", { name });
  return rich("Waiting for {name}, who may forfeit in {time}", {
    name,
    time: <Countdown to={forfeitUnixMs} />,
  });
}

export function EntryButtons({ entry }: { entry: OwnEntry }): JSX.Element | null {
  const { summary, attendance, phase } = entry;
  if (phase === Phase.REMOVED || phase === Phase.KNOCKED_OUT) return null;
  const say = (word: Attendance) => () => attend(summary.id, word);
  const isIn = attendance === Attendance.PRESENT || attendance === Attendance.RESTING;
  const isUnderWay = isIn && summary.state === TournamentState.RUNNING;
  const isInvited = attendance === Attendance.INVITED;
  const onward: Partial<Record<Attendance, string | false>> = {
    [Attendance.PRESENT]: isCatchingBreath(entry) && t("Ready now"),
    [Attendance.RESTING]: t("Come back"),
    [Attendance.WITHDRAWN]: t("Come back"),
    [Attendance.INVITED]: t("Enter the tournament"),
  };
  const withdraw = () => {
    const warning = t("Withdraw? You keep your results, and forfeit any game that is due.");
    if (!isUnderWay || confirm(warning)) attend(summary.id, Attendance.WITHDRAWN);
  };
  return (
    <>
      {onward[attendance] && (
        <button class="primary" onClick={say(Attendance.PRESENT)}>
          {onward[attendance]}
        </button>
      )}
      {isUnderWay && attendance === Attendance.PRESENT && (
        <button onClick={say(Attendance.RESTING)}>{t("from a tournament’s games|Rest")}</button>
      )}
      {attendance !== Attendance.WITHDRAWN && (
        <button onClick={withdraw}>
          {isInvited ? t("Decline") : t("from a tournament|Withdraw")}
        </button>
      )}
    </>
  );
}
