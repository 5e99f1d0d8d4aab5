// What a moderator can do. Each measure is under its word in the log.
import { Moderate_Verb as Verb } from "../protocol";
import { t } from "../words/language";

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
    label: t("a player|Warn"),
    about: t("They see it now or at their next visit, until they acknowledge it."),
    confirm: t("Send the warning"),
    asks: t("The warning"),
  },
  mute: {
    verb: Verb.MUTE,
    label: t("a player|Mute"),
    about: t("They can play, but not chat."),
    confirm: t("Mute them"),
    asks: t("The reason, for the log"),
    isTimed: true,
  },
  unmute: {
    verb: Verb.UNMUTE,
    label: t("Lift the mute"),
    about: t("They can chat again at once."),
    confirm: t("Lift it"),
  },
  ban: {
    verb: Verb.BAN,
    label: t("a player|Ban"),
    about: t(
      "They cannot sign in. Their games in play and their tournaments end, and lifting the ban does not bring those back.",
    ),
    confirm: t("Ban them"),
    asks: t("The reason, which they see"),
    isTimed: true,
    isGrave: true,
  },
  unban: {
    verb: Verb.UNBAN,
    label: t("Lift the ban"),
    about: t("They can sign in again at once."),
    confirm: t("Lift it"),
  },
  rename: {
    verb: Verb.RENAME,
    label: t("a player|Rename"),
    about: t("They keep their games, ratings and devices."),
    confirm: t("Rename them"),
    asks: t("The new name"),
  },
  link: {
    verb: Verb.LINK,
    label: t("Sign-in link"),
    about: t(
      "Whoever opens the link gets this account, so be sure who is asking. It works once, within a week, and using it removes the password.",
    ),
    confirm: t("Make the link"),
  },
  disqualify: {
    verb: Verb.DISQUALIFY,
    label: t("a player|Disqualify"),
    about: t(
      "This cannot be undone. They lose their ratings and can play only casual games, and others get back the points that they lost to them.",
    ),
    confirm: t("Disqualify them for good"),
    asks: t("The reason, for the log"),
    isGrave: true,
  },
  close: {
    verb: Verb.CLOSE,
    label: t("Close the report"),
    about: t("It leaves the queue, and stays in the player’s record for a while."),
    confirm: t("Close it"),
    asks: t("A note for the log, if you like"),
    isOptional: true,
  },
} satisfies Record<string, Measure>;

export function measureCalled(word: string): Measure | undefined {
  return Object.entries(measures).find(([key]) => key === word)?.[1];
}
