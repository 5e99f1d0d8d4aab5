// A report, and the lines of the log.
import type { JSX, RenderableProps } from "preact";

import { pathTo } from "../model/place";
import { LinkButton, Note } from "../parts/basics";
import type { LoggedAction, Report } from "../protocol";
import { dateText, isolated } from "../words";
import { locale, rich, t } from "../words/language";
import { measureCalled } from "./measures";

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
    <article class="sheet report" aria-label={t("Report {number}", { number })}>
      <b>{rich("Report {number} on {name}", { number, name: <RecordLink name={name} /> })}</b>{" "}
      {closedUnixMs > 0 && <span class="tag">{t("a report|closed")}</span>}
      <br />
      <Byline by={by} unixMs={madeUnixMs} />
      <p class="written">{text}</p>
      {chat.length === 0 ? (
        <Note>{t("No chat is attached.")}</Note>
      ) : (
        <ol tabIndex={0} aria-label={t("The chat, as the server saw it")}>
          {chat.map((line, index) => (
            <li key={index}>
              <small>
                {new Date(Number(line.unixMs)).toLocaleTimeString(locale, { timeStyle: "short" })}
              </small>{" "}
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
        {gameId && <LinkButton to={pathTo("games", gameId)} label={t("The game")} />}
      </p>
    </article>
  );
}

function Byline({ by, unixMs }: { by: string; unixMs: bigint }): JSX.Element {
  const date = dateText(unixMs);
  const name = <RecordLink name={by} />;
  return (
    <small>
      {by ? rich("By {name}, {date}", { name, date }) : t("By the operator, {date}", { date })}
    </small>
  );
}

/** An order that only the operator can give is shown as its word in `inarow-server admin`. */
export function ActionRows({ actions }: { actions: LoggedAction[] }): JSX.Element {
  return (
    <ul class="rows">
      {actions.map(({ number, verb, name, words, untilUnixMs, ...made }) => (
        <li key={number}>
          <div>
            <span>
              {measureCalled(verb)?.label ?? <code>{verb}</code>} · <RecordLink name={name} />
            </span>
            {untilUnixMs > 0 && <span>{t("Until {date}", { date: dateText(untilUnixMs) })}</span>}
            {words &&
              (verb === "rename" ? (
                <span>{t("Formerly {names}.", { names: isolated(words) })}</span>
              ) : (
                <q>{isolated(words)}</q>
              ))}
            <Byline by={made.by} unixMs={made.unixMs} />
          </div>
        </li>
      ))}
    </ul>
  );
}
