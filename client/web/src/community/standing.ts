// Where the player stands on this server: their role, any warning, and whom they want to hear from.
import { changed } from "../model/changes";
import { link, listen } from "../model/connection";
import { complain } from "../model/notices";
import type { Privacy } from "../protocol";

type Wishes = Pick<Privacy, "noChallengesFromStrangers" | "noChatFromStrangers">;

export const standing = {
  moderator: false,
  /** One that has not been acknowledged. */
  warning: "",
  blocked: [] as string[],
  /** Unknown for a guest, and until the server has said. */
  privacy: undefined as Wishes | undefined,
};

/** Another device may have changed these, and a blocked player may have a new name. */
export async function refreshStanding(): Promise<void> {
  const { blocked, privacy } = await link.ask("getAccount", {}, "account");
  const { noChallengesFromStrangers = false, noChatFromStrangers = false } = privacy ?? {};
  Object.assign(standing, { blocked, privacy: { noChallengesFromStrangers, noChatFromStrangers } });
  changed();
}

export function isBlocked(name = ""): boolean {
  return standing.blocked.includes(name);
}

export async function setBlocked(name: string, wanted: boolean): Promise<void> {
  await link.ask("block", { name, undo: !wanted }).finally(refreshStanding);
}

export function setPrivacy(privacy: Wishes): void {
  // At once, since the next request carries both settings.
  standing.privacy = privacy;
  changed();
  link
    .ask("privacy", privacy)
    .catch((refusal) => (complain(refusal), refreshStanding()))
    .catch(complain);
}

export function acknowledgeWarning(): void {
  const text = standing.warning;
  link.ask("warning", { text }).then(() => {
    if (standing.warning === text) standing.warning = "";
    changed();
  }, complain);
}

listen({
  welcome({ name, moderator, warning }) {
    Object.assign(standing, { moderator, warning: warning?.text ?? "" });
    // If it fails, the server still enforces every block.
    if (name) refreshStanding().catch(() => undefined);
    else Object.assign(standing, { blocked: [], privacy: undefined });
  },
  warning: ({ text }) => (standing.warning = text),
});
