import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { account } from "../model/identity";
import { complain } from "../model/notices";
import { pathTo } from "../model/place";
import { Note } from "../parts/basics";
import { Check } from "../parts/fields";
import { isolated } from "../words";
import { t } from "../words/language";
import { refreshStanding, setBlocked, setPrivacy, standing } from "./standing";

/** A section of the account page. A guest has none. */
export function Privacy(): JSX.Element | null {
  const { privacy, blocked } = standing;
  useEffect(() => void (account.name && refreshStanding().catch(complain)), []);
  if (!privacy) return null;
  return (
    <section class="sheet privacy">
      <h2>{t("Who can reach you")}</h2>
      <Check
        label={t("Take challenges from strangers")}
        value={!privacy.noChallengesFromStrangers}
        onSet={(on) => setPrivacy({ ...privacy, noChallengesFromStrangers: !on })}
      />
      <Check
        label={t("Take chat from strangers")}
        value={!privacy.noChatFromStrangers}
        onSet={(on) => setPrivacy({ ...privacy, noChatFromStrangers: !on })}
      />
      <Note>
        {t("A stranger is anyone whom you have not played by a challenge or an invitation.")}
      </Note>
      <h3>{t("Blocked players")}</h3>
      {blocked.length === 0 && <Note>{t("You have blocked nobody.")}</Note>}
      <ul>
        {blocked.map((name) => (
          <li key={name}>
            <a href={pathTo("players", name)}>
              <bdi>{name}</bdi>
            </a>
            <button
              aria-label={t("Unblock {name}", { name: isolated(name) })}
              onClick={() => void setBlocked(name, false).catch(complain)}
            >
              {t("Unblock")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
