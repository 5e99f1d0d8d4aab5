// One row of a fixed height, so that nothing in it moves a board.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { standing } from "../community/standing";
import { alerts, setAlerts } from "../model/alerts";
import { account } from "../model/identity";
import { pathTo, place } from "../model/place";
import { preferences, theme } from "../model/preferences";
import { siteName } from "../model/site";
import { Dialog, Icon, IconButton } from "../parts/basics";
import { Check, Select } from "../parts/fields";
import { chooseLanguage, language, languages, rich, t } from "../words/language";
import { Inbox } from "./inbox";

const sections = {
  "": t("the menu|Play"),
  puzzles: t("Puzzles"),
  analyse: t("Analyse"),
  learn: t("Learn"),
  games: t("the menu|Watch"),
  tournaments: t("Tournaments"),
  leaderboards: t("the menu|Leaders"),
  players: t("Players"),
  moderation: t("the menu|Moderate"),
};

function Sections({ withAccount }: { withAccount?: boolean }): JSX.Element {
  const { section, name } = place();
  const all = { ...sections, ...(withAccount && { account: t("Your account") }) };
  return (
    <nav aria-label={t("Site")}>
      {Object.entries(all)
        .filter(([key]) => key !== "moderation" || standing.moderator)
        .map(([key, label]) => (
          <a
            key={key}
            href={pathTo(key)}
            aria-current={key === section && !(name && key === "games") ? "page" : undefined}
          >
            {label}
          </a>
        ))}
    </nav>
  );
}

function ownName(tag: string): string {
  return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
}

const alertNotes = {
  on: t("While this page is hidden, it tells you of your turn, a challenge or an offer."),
  denied: t("Your browser blocks this site’s notifications. Allow them in its settings."),
  missing: t("Notifications need HTTPS. On an iPhone, add the site to the home screen first."),
};

function Settings(): JSX.Element {
  const state = alerts();
  return (
    <div class="settings">
      <Check
        label={t("Sound")}
        value={preferences.value.sound}
        onSet={(sound) => preferences.update({ sound })}
      />
      <Check
        label={t("Dark theme")}
        value={theme() === "dark"}
        onSet={(isDark) => preferences.update({ theme: isDark ? "dark" : "light" })}
      />
      <Check label={t("Notifications")} value={state === "on"} onSet={setAlerts} />
      <small>{alertNotes[state === "off" ? "on" : state]}</small>
      <Select
        label={t("Language")}
        value={language}
        options={languages.map((tag) => [tag, ownName(tag)])}
        onSet={chooseLanguage}
      />
      <small>
        {rich(
          "The translations were made by a language model. To correct one, see {file} in inarow’s source.",
          { file: <code>docs/develop/translating.md</code> },
        )}
      </small>
    </div>
  );
}

export function Header(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => setOpen(false), [location.pathname]);
  return (
    <header class="top">
      <a class="brand" href={pathTo()}>
        <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
        <bdi class={siteName().length > 10 ? "long" : undefined}>{siteName()}</bdi>
      </a>
      <Sections />
      <Inbox />
      {!account.watchOnly && (
        <a class="me" href={pathTo("account")}>
          <Icon name="person" />
          <bdi>{account.name || t("Guest")}</bdi>
        </a>
      )}
      <IconButton icon="menu" label={t("Menu")} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={t("Menu")} onClose={() => setOpen(false)} light>
          <Sections withAccount={!account.watchOnly} />
          <Settings />
        </Dialog>
      )}
    </header>
  );
}
