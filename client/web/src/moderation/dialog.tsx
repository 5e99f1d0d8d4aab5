// The dialog in which a moderator confirms a measure.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { signInLink } from "../account/forms";
import { link } from "../model/connection";
import { notify } from "../model/notices";
import { go, pathTo, place } from "../model/place";
import { isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Field, Form, Select } from "../parts/fields";
import { useAttempt } from "../parts/hooks";
import { Share } from "../parts/share";
import {
  ErrorCode,
  type LoggedAction,
  type PlayerRecord,
  Moderate_Verb as Verb,
} from "../protocol";
import { isolated } from "../words";
import { locale, t } from "../words/language";
import { ActionRows } from "./entries";
import type { Measure } from "./measures";

const day = 24 * 60;
const terms = (
  [
    [10, "minute", 1],
    [1, "hour", 60],
    [1, "day", day],
    [1, "week", 7 * day],
    [30, "day", 30 * day],
    [1, "year", 365 * day],
  ] as const
).map(([count, unit, minutes]) => [
  `${count * minutes}`,
  count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" }),
]);

export interface Intent {
  measure: Measure;
  name: string;
  report?: number;
  /** The record on which the moderator has decided. */
  record?: PlayerRecord;
}

/** The number of this page's latest action, which is no news even before the record is loaded again. */
let lastOwn = 0;

/** `onClose` is also the time to load the page's facts again. */
export function MeasureDialog(props: Intent & { onClose: () => void }): JSX.Element {
  const { measure, name, report, record, onClose } = props;
  const { verb, asks } = measure;
  const [minutes, setMinutes] = useState(`${day}`);
  const [news, setNews] = useState<LoggedAction[]>([]);
  const [code] = useState(randomToken);
  const [isLinkMade, setLinkMade] = useState(false);
  const { run, isBusy, error } = useAttempt();

  /** Two moderators who read the same report must not both punish it unawares. */
  const checkForNews = async () => {
    const seen = (news[0] ?? record?.actions[0])?.number ?? 0;
    const { actions } = await link.ask("getRecord", { name }, "playerRecord");
    const unseen = actions.filter(({ number }) => number > seen && number !== lastOwn);
    if (unseen.length === 0) return;
    setNews([...unseen, ...news]);
    throw new Error(
      t(
        "Nothing was done, because this has happened meanwhile. To go on all the same, confirm again.",
      ),
    );
  };
  const carryOut = async (words: string) => {
    if (record) await checkForNews();
    const text = verb === Verb.LINK ? code : words;
    const term = measure.isTimed ? Number(minutes) : 0;
    try {
      const request = { verb, name, text, minutes: term, report };
      const { player, actions } = await link.ask("moderate", request, "playerRecord");
      lastOwn = actions[0]?.number ?? 0;
      const isInView =
        place().section === "moderation" && place().name.toLowerCase() === name.toLowerCase();
      if (player && verb === Verb.RENAME && isInView)
        go(pathTo("moderation", player.name), "replace");
    } catch (refusal) {
      if (!isRefusal(refusal, ErrorCode.NO_SUCH_REPORT)) throw refusal;
      notify((refusal as Error).message);
    }
    if (verb === Verb.LINK) setLinkMade(true);
    else onClose();
  };
  return (
    <Dialog title={`${measure.label} · ${isolated(name)}`} onClose={onClose}>
      <Note>{measure.about}</Note>
      {isLinkMade ? (
        <Share label={t("The sign-in link")} link={signInLink({ name, code })} />
      ) : (
        <Form onSend={(field) => run(() => carryOut(field("text")))}>
          <div class="fields">
            {asks && (
              <Field
                label={asks}
                name="text"
                maxLength={300}
                autocomplete="off"
                required={!measure.isOptional}
              />
            )}
            {measure.isTimed && (
              <Select label={t("How long")} value={minutes} options={terms} onSet={setMinutes} />
            )}
          </div>
          <Trouble error={error} />
          {news.length > 0 && <ActionRows actions={news} />}
          <p class="buttons">
            <button class={measure.isGrave ? "danger" : "primary"} disabled={isBusy}>
              {measure.confirm}
            </button>
            <button type="button" disabled={isBusy} onClick={onClose}>
              {t("Cancel")}
            </button>
          </p>
        </Form>
      )}
    </Dialog>
  );
}
