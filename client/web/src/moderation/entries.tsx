// A report, and the lines of the log.
import type { JSX, RenderableProps } from "preact";

import { pathTo } from "../model/place";
import { LinkButton, Note } from "../parts/basics";
import type { LoggedAction, Report } from "../protocol";
import { dateText, isolated, untilText } from "../words";

function RecordLink({ name }: { name: string }): JSX.Element {
  return (
    <a href={pathTo("moderation", name)}>
      <bdi>{name}</bdi>
    </a>
  );
}

/** Its children are further buttons. */
export function ReportCard({ report, children }: RenderableProps<{ report: Report }>): JSX.Element {
  const { number, name, by, text, gameId, chat, madeUnixMs, closedUnixMs } = report;
  return (
    <article class="sheet report" aria-label={`Report ${number}`}>
      <b>
        Report {number} on <RecordLink name={name} />
      </b>{" "}
      {closedUnixMs > 0 && <span class="tag">closed</span>}
      <br />
      <small>
        By <RecordLink name={by} />, {dateText(madeUnixMs)}
      </small>
      <p class="written">{text}</p>
      {chat.length === 0 ? (
        <Note>No chat is attached.</Note>
      ) : (
        <ol tabIndex={0} aria-label="The chat, as the server saw it">
          {chat.map((line, index) => (
            <li key={index} title={dateText(line.unixMs)}>
              <b class={line.by === name ? "accused" : undefined}>
                <bdi>{line.by}</bdi>
              </b>{" "}
              <bdi>{line.text}</bdi>
            </li>
          ))}
        </ol>
      )}
      <p class="buttons">
        {children}
        {gameId && <LinkButton to={pathTo("games", gameId)} label="The game" />}
      </p>
    </article>
  );
}

const deeds = new Map(
  Object.entries({
    warn: "warned",
    mute: "muted",
    unmute: "lifted the mute of",
    ban: "banned",
    unban: "lifted the ban of",
    kick: "disconnected",
    rename: "renamed",
    link: "made a sign-in link for",
    disqualify: "disqualified",
    close: "closed a report on",
    add: "registered",
    delete: "deleted",
    moderator: "appointed",
    demote: "demoted",
    "reset-token": "reset the token of",
  }),
);

/** "ann muted", to go before a name. */
export function deedText({ by, verb }: LoggedAction): string {
  return `${by ? isolated(by) : "The operator"} ${deeds.get(verb) ?? `used “${verb}” on`}`;
}

export function ActionRows({ actions }: { actions: LoggedAction[] }): JSX.Element {
  return (
    <ul class="rows">
      {actions.map((action) => (
        <li key={action.number}>
          <div>
            <span>
              {deedText(action)} <RecordLink name={action.name} />
              {untilText(action.untilUnixMs)}
            </span>
            {action.words && (
              <span>
                {action.verb === "rename" && "Formerly "}
                <q>{isolated(action.words)}</q>
              </span>
            )}
            <small>{dateText(action.unixMs)}</small>
          </div>
        </li>
      ))}
    </ul>
  );
}
