// The moderators' pages: the queue of reports, the log, and a player's record.
import type { JSX, RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";

import { standing } from "../community/standing";
import { link } from "../model/connection";
import { go, pathTo, place } from "../model/place";
import { DeadEnd, LinkButton, Listed, Note, Title, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { useList, useLoaded } from "../parts/hooks";
import type { PlayerRecord, Report } from "../protocol";
import { isolated, untilText } from "../words";
import { ActionRows, ReportCard } from "./entries";
import { Evidence } from "./evidence";
import { type Intent, type Measure, MeasureDialog, measures } from "./measure";

interface Work {
  /** It rises when the page's facts may have changed. */
  news: number;
  begin: (intent: Intent) => void;
  dialog: JSX.Element | undefined;
}

/** No event tells of a new report, or of another moderator's work. */
const reloadMs = 20_000;

function useWork(): Work {
  const [news, setNews] = useState(0);
  const [intent, begin] = useState<Intent>();
  const reload = () => setNews((before) => before + 1);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), reloadMs);
    return () => clearInterval(timer);
  }, []);
  const close = () => {
    begin(undefined);
    reload();
  };
  return { news, begin, dialog: intent && <MeasureDialog {...intent} onClose={close} /> };
}

function CloseButton({ report, work }: { report: Report; work: Work }): JSX.Element {
  const intent = { measure: measures.close, name: report.name, report: report.number };
  return <button onClick={() => work.begin(intent)}>{measures.close.label}</button>;
}

const tabs = { moderation: "Reports", "moderation-log": "Log" };

function Frame({ children }: RenderableProps<object>): JSX.Element {
  const { section, name } = place();
  if (!standing.moderator)
    return <DeadEnd title="For moderators">The server’s operator appoints them.</DeadEnd>;
  return (
    <div class="narrow moderation">
      <ul class="chips">
        {Object.entries(tabs).map(([key, label]) => (
          <li key={key}>
            <a href={pathTo(key)} aria-current={key === section && !name ? "page" : undefined}>
              {label}
            </a>
          </li>
        ))}
      </ul>
      {children}
    </div>
  );
}

/** These lists go on from a number, where others have a cursor. */
function withCursor<Reply extends { next: number }>(reply: Reply): { reply: Reply; next: string } {
  return { reply, next: reply.next ? `${reply.next}` : "" };
}

function Queue(): JSX.Element {
  const work = useWork();
  const list = useList(
    20,
    ({ cursor }) =>
      link.ask("listReports", { after: Number(cursor) }, "reportList").then(withCursor),
    ({ reply }) => reply.reports,
    [work.news],
  );
  return (
    <>
      <Title text="Open reports" />
      <Listed list={list} empty="No report is open.">
        {(reports) =>
          reports.map((report) => (
            <ReportCard key={report.number} report={report}>
              <LinkButton to={pathTo("moderation", report.name)} label="Their record" primary />
              <CloseButton report={report} work={work} />
            </ReportCard>
          ))
        }
      </Listed>
      <Form onSend={(field) => go(pathTo("moderation", field("name")))}>
        <div class="fields">
          <Field label="Any player’s name" name="name" required />
          <button>Open the record</button>
        </div>
      </Form>
      {work.dialog}
    </>
  );
}

function Log(): JSX.Element {
  const list = useList(
    50,
    ({ cursor }) =>
      link.ask("listActions", { before: Number(cursor) }, "actionList").then(withCursor),
    ({ reply }) => reply.actions,
  );
  return (
    <>
      <Title text="Moderation log" />
      <Listed list={list} empty="Nothing has been done yet.">
        {(actions) => <ActionRows actions={actions} />}
      </Listed>
    </>
  );
}

function statusText({ status, formerNames }: PlayerRecord): string {
  const sanctions = [
    status?.banned && `Banned${untilText(status.bannedUntilUnixMs) || " by the operator"}.`,
    status?.muted && `Muted${untilText(status.mutedUntilUnixMs) || " by the operator"}.`,
    status?.disqualified && "Disqualified.",
  ].filter(Boolean);
  const former = formerNames.length > 0 ? ` Formerly ${formerNames.map(isolated).join(", ")}.` : "";
  return (sanctions.join(" ") || "Not muted or banned.") + former;
}

/** A mute or a ban without an end is the operator's to change. */
function measuresFor({ status }: PlayerRecord): Measure[] {
  return [
    measures.warn,
    !status?.muted ? measures.mute : status.mutedUntilUnixMs ? measures.unmute : [],
    !status?.banned ? measures.ban : status.bannedUntilUnixMs ? measures.unban : [],
    measures.rename,
    measures.link,
    status?.disqualified ? [] : measures.disqualify,
  ].flat();
}

function Record({ name: asked }: { name: string }): JSX.Element {
  const work = useWork();
  const { value: record, error } = useLoaded(
    () => link.ask("getRecord", { name: asked }, "playerRecord"),
    [work.news],
  );
  if (!record?.player) return <Trouble error={error} />;
  const { name, house } = record.player;
  const title = <Title text={`The record of ${isolated(name)}`} />;
  if (house || record.status?.moderator) {
    return (
      <>
        {title}
        <Note>Only the operator can act on {house ? "the computer" : "a moderator"}.</Note>
      </>
    );
  }
  return (
    <>
      {title}
      <p>
        {statusText(record)} <a href={pathTo("players", name)}>Profile and games</a>
      </p>
      <p class="buttons">
        {measuresFor(record).map((measure) => (
          <button key={measure.verb} onClick={() => work.begin({ measure, name, record })}>
            {measure.label}
          </button>
        ))}
      </p>
      <section>
        <h2>Reports</h2>
        {record.reports.length === 0 && <Note>There is none.</Note>}
        {record.reports.map((report) => (
          <ReportCard key={report.number} report={report}>
            {!report.closedUnixMs && <CloseButton report={report} work={work} />}
          </ReportCard>
        ))}
      </section>
      <Evidence name={name} />
      <section>
        <h2>What has been done</h2>
        {record.actions.length > 0 ? (
          <ActionRows actions={record.actions} />
        ) : (
          <Note>Nothing yet.</Note>
        )}
      </section>
      {work.dialog}
    </>
  );
}

export function ModerationPage({ name }: { name: string }): JSX.Element {
  return <Frame>{name ? <Record name={name} /> : <Queue />}</Frame>;
}

export function LogPage(): JSX.Element {
  return (
    <Frame>
      <Log />
    </Frame>
  );
}
