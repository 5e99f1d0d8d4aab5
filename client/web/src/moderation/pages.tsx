// The moderators' pages: the queue of reports, the log, and a player's record.
import type { JSX, RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";

import { standing } from "../community/standing";
import { link, listen } from "../model/connection";
import { go, pathTo, place } from "../model/place";
import { DeadEnd, LinkButton, Listed, Note, Title, Trouble } from "../parts/basics";
import { Field, Form } from "../parts/fields";
import { useList, useLoaded } from "../parts/hooks";
import type { PlayerRecord, Report } from "../protocol";
import { dateText, isolated, listed, paragraph } from "../words";
import { t } from "../words/language";
import { type Intent, MeasureDialog } from "./dialog";
import { ActionRows, ReportCard } from "./entries";
import { Evidence } from "./evidence";
import { type Measure, measures } from "./measures";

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
  useEffect(() => listen({ woken: reload }), []);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), reloadMs);
    return () => clearInterval(timer);
  }, []);
  const close = () => {
    // An answer may come after its dialog was closed, and another opened.
    begin((open) => (open === intent ? undefined : open));
    reload();
  };
  return { news, begin, dialog: intent && <MeasureDialog {...intent} onClose={close} /> };
}

function CloseButton({ report, work }: { report: Report; work: Work }): JSX.Element {
  const intent = { measure: measures.close, name: report.name, report: report.number };
  return <button onClick={() => work.begin(intent)}>{measures.close.label}</button>;
}

const tabs = { moderation: t("Reports"), "moderation-log": t("of moderation|Log") };

function Frame({ children }: RenderableProps<object>): JSX.Element {
  const { section, name } = place();
  if (!standing.moderator)
    return (
      <DeadEnd title={t("For moderators")}>{t("The server’s operator appoints them.")}</DeadEnd>
    );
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
      <Title text={t("Open reports")} />
      <Listed list={list} empty={t("No report is open.")}>
        {(reports) =>
          reports.map((report) => (
            <ReportCard key={report.number} report={report}>
              <LinkButton
                to={pathTo("moderation", report.name)}
                label={t("Their record")}
                primary
              />
              <CloseButton report={report} work={work} />
            </ReportCard>
          ))
        }
      </Listed>
      <Form onSend={(field) => go(pathTo("moderation", field("name")))}>
        <div class="fields">
          <Field label={t("Any player’s name")} name="name" required />
          <button>{t("Open the record")}</button>
        </div>
      </Form>
      {work.dialog}
    </>
  );
}

function Log(): JSX.Element {
  const { news } = useWork();
  const list = useList(
    50,
    ({ cursor }) =>
      link.ask("listActions", { before: Number(cursor) }, "actionList").then(withCursor),
    ({ reply }) => reply.actions,
    [news],
  );
  return (
    <>
      <Title text={t("Moderation log")} />
      <Listed list={list} empty={t("Nothing has been done yet.")}>
        {(actions) => <ActionRows actions={actions} />}
      </Listed>
    </>
  );
}

function statusText({ status, formerNames }: PlayerRecord): string {
  const { banned, bannedUntilUnixMs: banEnd, muted, mutedUntilUnixMs: muteEnd } = status ?? {};
  const names = listed(formerNames.map(isolated));
  return paragraph(
    banned &&
      (banEnd
        ? t("Banned until {date}.", { date: dateText(banEnd) })
        : t("Banned by the operator.")),
    muted &&
      (muteEnd
        ? t("Muted until {date}.", { date: dateText(muteEnd) })
        : t("Muted by the operator.")),
    status?.disqualified && t("Disqualified."),
    !banned && !muted && t("Not muted or banned."),
    names && t("Formerly {names}.", { names }),
  );
}

/** A mute or a ban without an end is the operator's to change. */
function measuresFor({ status }: PlayerRecord): Measure[] {
  return [
    measures.warn,
    !status?.muted
      ? measures.mute
      : status.mutedUntilUnixMs
        ? [measures.mute, measures.unmute]
        : [],
    !status?.banned ? measures.ban : status.bannedUntilUnixMs ? [measures.ban, measures.unban] : [],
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
  const name = record?.player?.name ?? asked;
  const title = <Title text={t("The record of {name}", { name: isolated(name) })} />;
  if (!record || record.player?.house || record.status?.moderator) {
    return (
      <>
        {title}
        <Trouble error={error} />
        {record && <Note>{t("Only the operator can act on a moderator or the computer.")}</Note>}
      </>
    );
  }
  return (
    <>
      {title}
      <p>
        {statusText(record)} <a href={pathTo("players", name)}>{t("Profile and games")}</a>
      </p>
      <p class="buttons">
        {measuresFor(record).map((measure) => (
          <button key={measure.verb} onClick={() => work.begin({ measure, name, record })}>
            {measure.label}
          </button>
        ))}
      </p>
      <section>
        <h2>{t("Reports")}</h2>
        {record.reports.length === 0 && <Note>{t("Nobody has reported them.")}</Note>}
        {record.reports.map((report) => (
          <ReportCard key={report.number} report={report}>
            {!report.closedUnixMs && <CloseButton report={report} work={work} />}
          </ReportCard>
        ))}
      </section>
      <Evidence name={name} />
      <section>
        <h2>{t("What has been done")}</h2>
        {record.actions.length > 0 ? (
          <ActionRows actions={record.actions} />
        ) : (
          <Note>{t("Nothing has been done yet.")}</Note>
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
