// The system's notifications, with which a hidden tab calls the player back. worker.js shows them.
import { challengeText, offerText, ownTurnText } from "../words/calls";
import { t } from "../words/language";
import { changed, onChange } from "./changes";
import { go, pathTo, root } from "./place";
import { preferences } from "./preferences";
import { rematchOffers } from "./rematches";
import { ownGames } from "./tables";
import { open } from "./waits";

interface Call {
  tag: string;
  title: string;
  body: string;
  /** The page on which it is answered, unless any will do. */
  path?: string;
}

/** What waits for the player to act. */
export function calls(): Call[] {
  const turns = ownGames()
    .filter(({ isOurTurn }) => isOurTurn)
    .map(({ game }) => ({
      tag: `turn ${game.id} ${game.revision}`,
      title: t("Your turn"),
      body: ownTurnText(game),
      path: pathTo("games", game.id),
    }));
  const challenges = open.challenges.map((listing) => ({
    tag: `challenge ${listing.listingId}`,
    title: t("A challenge"),
    body: challengeText(listing),
  }));
  const offers = [...ownGames(), ...rematchOffers()]
    .filter(({ game }) => game.offer && game.offer.by !== game.yourSide)
    .map(({ game }) => ({
      tag: `offer ${game.id} ${game.offer?.id}`,
      title: t("An offer"),
      body: offerText(game),
      path: pathTo("games", game.id),
    }));
  return [...turns, ...challenges, ...offers];
}

export function alerts(): "on" | "off" | "denied" | "missing" {
  if (!("serviceWorker" in navigator && "Notification" in window)) return "missing";
  if (Notification.permission === "denied") return "denied";
  return preferences.value.alerts && Notification.permission === "granted" ? "on" : "off";
}

/** Only for a tap, since it asks the person's leave. */
export function setAlerts(isWanted: boolean): void {
  preferences.update({ alerts: isWanted });
  if (isWanted && alerts() === "off") void Notification.requestPermission().then(changed);
}

/** TypeScript does not know these yet. A browser takes what the policy returns for a string. */
declare const trustedTypes:
  { createPolicy: <Rules>(name: string, rules: Rules) => Rules } | undefined;

async function startWorker(): Promise<ServiceWorkerRegistration> {
  const rules = { createScriptURL: (name: string) => new URL(`static/${name}`, root).href };
  const policy = typeof trustedTypes === "object" ? trustedTypes.createPolicy("sw", rules) : rules;
  navigator.serviceWorker.onmessage = ({ data }: MessageEvent<string>) => go(data);
  return navigator.serviceWorker.register(policy.createScriptURL("worker.js"));
}

let worker: Promise<ServiceWorkerRegistration | undefined> | undefined;
/** The calls that have been seen or told, so that a new connection does not repeat them. */
const known = new Set<string>();
let lastKept: string | undefined;

function tell(): void {
  if (alerts() !== "on") return;
  const all = calls();
  const news = all.filter(({ tag }) => document.hidden && !known.has(tag));
  for (const { tag } of all) known.add(tag);
  const kept = document.hidden ? all.map(({ tag }) => tag) : [];
  if (kept.join() === lastKept) return;
  lastKept = kept.join();
  worker ??= startWorker().catch(() => undefined);
  void worker.then((ready) =>
    (ready?.active ?? ready?.waiting ?? ready?.installing)?.postMessage({ news, kept }),
  );
}

onChange(tell);
