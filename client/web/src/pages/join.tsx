import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { Picture } from "../board/picture";
import { isSlow, presetOf } from "../catalog";
import { link } from "../model/connection";
import { codes } from "../model/entries";
import { account } from "../model/identity";
import { go, pathTo } from "../model/place";
import { acceptCode, awaitInvitation, cancel, open, waits } from "../model/waits";
import { isRefusal } from "../net/link";
import { DeadEnd, Note, Title } from "../parts/basics";
import { useLoaded } from "../parts/hooks";
import { Copyable, Share, linkTo } from "../parts/share";
import { ErrorCode, Invitation_Fate as Fate, type Listing, Side } from "../protocol";
import { RulesButton } from "../rules/button";
import { isolated, settingsText } from "../words";
import { rich, t } from "../words/language";

const fates: Partial<Record<Fate, [string, string]>> = {
  [Fate.USED]: [
    t("This link has been used"),
    t(
      "A link is for one friend, and somebody has taken its seat. If that was you, it works for a day after a game, in the browser that you used. Otherwise ask your friend for a new link.",
    ),
  ],
  [Fate.EXPIRED]: [
    t("This link has expired"),
    t("Nobody came in time. Ask your friend for a new link."),
  ],
  [Fate.WITHDRAWN]: [
    t("This link was withdrawn"),
    t("Whoever made it has called the game off. Ask them for a new link."),
  ],
};

const otherFate = [t("This link no longer works"), t("Ask your friend for a new one.")] as const;

function Hosting({ listing }: { listing: Listing }): JSX.Element {
  useEffect(() => awaitInvitation(listing), []);
  const withdraw = () => {
    cancel(`${listing.seekId}`);
    go(pathTo(), "replace");
  };
  const { settings } = listing;
  const address = linkTo("join", listing.code);
  return (
    <section class="sheet centred">
      <Title text={t("Send this link to your friend")} />
      <p>
        <b>{settingsText(settings)}</b>
        <br />
        {isSlow(settings?.clock)
          ? t("The game starts when they accept, even if you have gone.")
          : t("The game starts when they accept.")}
      </p>
      <Share label={t("The invitation’s link")} link={address} />
      <details>
        <summary>{t("For a friend in a terminal")}</summary>
        <Copyable label={t("The command")} text={`inarow join '${address}'`} />
      </details>
      <p class="waiting" role="status">
        {t("Waiting for your friend…")}
      </p>
      <button onClick={withdraw}>{t("Withdraw the link")}</button>
    </section>
  );
}

function Invited({ listing: { owner, settings, side, code } }: { listing: Listing }): JSX.Element {
  const rules = settings?.ruleset;
  return (
    <section class="sheet centred">
      <Title text={t("{name} invites you to play", { name: isolated(owner?.name) })} />
      {rules && (
        <div class="preview">
          <Picture rules={rules} moves={settings.start} />
        </div>
      )}
      <div class="about">
        <b>{settingsText(settings)}</b>
        <br />
        {rules && presetOf(rules)?.about} {side === Side.A ? t("They start.") : t("You start.")}{" "}
        {rules && <RulesButton rules={rules} />}
      </div>
      {account.watchOnly ? (
        <Note>
          {rich("This page is only for watching. To play, run: {command}", {
            command: <code>inarow join {location.href}</code>,
          })}
        </Note>
      ) : (
        <button class="primary large" onClick={() => acceptCode(code)}>
          {t("Accept and play")}
        </button>
      )}
    </section>
  );
}

/** It only looks: a chat program that fetches the link takes no seat. */
export function JoinPage({ name }: { name: string }): JSX.Element | null {
  const code = name.toLowerCase().replace(/[.,;:!?)\s]+$/, "");
  const { value, error } = useLoaded(
    () => link.ask("lookUp", { code }, "invitation"),
    [open.invitations.length, waits().length],
  );
  const state = value?.state;
  useEffect(() => {
    if (state?.case === "lastGame") go(pathTo("games", state.value.id), "replace");
    if (state?.case !== "tournamentId") return;
    codes.update({ [state.value]: code });
    go(pathTo("tournaments", state.value), "replace");
  }, [state]);

  if (isRefusal(error, ErrorCode.NO_SUCH_INVITATION, ErrorCode.BAD_REQUEST)) {
    return (
      <DeadEnd title={t("This link is mistyped")}>
        {t(
          "No invitation has this code. Check that the whole link was copied, or ask for a new one.",
        )}
      </DeadEnd>
    );
  }
  if (error) return <DeadEnd title={t("This link cannot be opened")}>{error.message}</DeadEnd>;
  if (state?.case === "open") {
    const Shown = state.value.seekId ? Hosting : Invited;
    return <Shown listing={state.value} />;
  }
  if (state?.case !== "fate") return null;
  const [title, advice] = fates[state.value] ?? otherFate;
  return <DeadEnd title={title}>{advice}</DeadEnd>;
}
