// What a moderator can do, and the dialog that confirms it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { notify } from "../model/notices";
import { go, pathTo } from "../model/place";
import { isRefusal } from "../net/link";
import { randomToken } from "../net/random";
import { Dialog, Note, Trouble } from "../parts/basics";
import { Field, Form, Select } from "../parts/fields";
import { useSending } from "../parts/hooks";
import { Share, linkTo } from "../parts/share";
import { ErrorCode, type PlayerRecord, Moderate_Verb as Verb } from "../protocol";
import { isolated } from "../words";
import { deedText } from "./entries";

export interface Measure {
  verb: Verb;
  label: string;
  about: string;
  confirm: string;
  /** The label of its text, if it has one. */
  asks?: string;
  isOptional?: boolean;
  isTimed?: boolean;
  isGrave?: boolean;
}

export const measures = {
  warn: {
    verb: Verb.WARN,
    label: "Warn",
    about: "They see it now or at their next visit, until they acknowledge it.",
    confirm: "Send the warning",
    asks: "The warning",
  },
  mute: {
    verb: Verb.MUTE,
    label: "Mute",
    about: "They can play, but not chat.",
    confirm: "Mute them",
    asks: "The reason, for the log",
    isTimed: true,
  },
  unmute: {
    verb: Verb.UNMUTE,
    label: "Lift the mute",
    about: "They can chat again at once.",
    confirm: "Lift it",
  },
  ban: {
    verb: Verb.BAN,
    label: "Ban",
    about:
      "They cannot sign in. Their games in play and their tournaments end, and lifting the ban does not bring those back.",
    confirm: "Ban them",
    asks: "The reason, which they see",
    isTimed: true,
    isGrave: true,
  },
  unban: {
    verb: Verb.UNBAN,
    label: "Lift the ban",
    about: "They can sign in again at once.",
    confirm: "Lift it",
  },
  rename: {
    verb: Verb.RENAME,
    label: "Rename",
    about: "They keep their games, ratings and devices.",
    confirm: "Rename them",
    asks: "The new name",
  },
  link: {
    verb: Verb.LINK,
    label: "Sign-in link",
    about:
      "Whoever opens the link gets this account, so be sure who is asking. It works once, within a week, and using it removes the password.",
    confirm: "Make the link",
  },
  disqualify: {
    verb: Verb.DISQUALIFY,
    label: "Disqualify",
    about:
      "This cannot be undone. They lose their ratings and can play only casual games, and others get back the points that they lost to them.",
    confirm: "Disqualify them for good",
    asks: "The reason, for the log",
    isGrave: true,
  },
  close: {
    verb: Verb.CLOSE,
    label: "Close the report",
    about: "It leaves the queue, and stays in the player’s record for a while.",
    confirm: "Close it",
    asks: "A note for the log, if you like",
    isOptional: true,
  },
} satisfies Record<string, Measure>;

const day = 24 * 60;
const terms = Object.entries({
  "10 minutes": 10,
  "1 hour": 60,
  "1 day": day,
  "1 week": 7 * day,
  "30 days": 30 * day,
  "1 year": 365 * day,
}).map(([text, minutes]) => [`${minutes}`, text]);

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
  const { measure, name, report, onClose } = props;
  const { verb, asks } = measure;
  const [minutes, setMinutes] = useState(`${day}`);
  const [seen, setSeen] = useState(props.record);
  const [code] = useState(randomToken);
  const [isLinkMade, setLinkMade] = useState(false);
  const { send, isHeld, error } = useSending();

  /** Two moderators who read the same report must not both punish it unawares. */
  const checkForNews = async () => {
    const record = await link.ask("getRecord", { name }, "playerRecord");
    const [latest] = record.actions;
    if (!latest || [seen?.actions[0]?.number, lastOwn].includes(latest.number)) return;
    setSeen(record);
    throw new Error(
      `Nothing was done, because ${deedText(latest).replace(/^The/, "the")} ${isolated(name)} meanwhile. To go on all the same, confirm again.`,
    );
  };
  const carryOut = async (words: string) => {
    if (seen) await checkForNews();
    const text = verb === Verb.LINK ? code : words;
    const term = measure.isTimed ? Number(minutes) : 0;
    try {
      const request = { verb, name, text, minutes: term, report };
      const { player, actions } = await link.ask("moderate", request, "playerRecord");
      lastOwn = actions[0]?.number ?? 0;
      if (player && verb === Verb.RENAME) go(pathTo("moderation", player.name), "replace");
    } catch (refusal) {
      if (!isRefusal(refusal, ErrorCode.NO_SUCH_REPORT)) throw refusal;
      notify((refusal as Error).message);
    }
    if (verb === Verb.LINK) setLinkMade(true);
    else onClose();
  };
  const fragment = new URLSearchParams({ name, code }).toString();
  return (
    <Dialog title={`${measure.label}: ${isolated(name)}`} onClose={onClose}>
      <Note>{measure.about}</Note>
      {isLinkMade ? (
        <Share label="The sign-in link" link={`${linkTo("account")}#${fragment}`} />
      ) : (
        <Form onSend={(field) => send(() => carryOut(field("text")))}>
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
              <Select label="How long" value={minutes} options={terms} onSet={setMinutes} />
            )}
          </div>
          <Trouble error={error} />
          <p class="buttons">
            <button class={measure.isGrave ? "danger" : "primary"} disabled={isHeld}>
              {measure.confirm}
            </button>
            <button type="button" onClick={onClose}>
              Cancel
            </button>
          </p>
        </Form>
      )}
    </Dialog>
  );
}
