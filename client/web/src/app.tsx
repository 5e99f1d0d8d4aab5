import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { PasswordSuggestion } from "./account/password";
import { Shading } from "./board/pieces";
import { catalog } from "./catalog";
import { DefenceDialog } from "./community/defence";
import { SiteNotice } from "./community/site";
import { standing } from "./community/standing";
import { GamePage } from "./game/page";
import { onChange } from "./model/changes";
import { account } from "./model/identity";
import { naming } from "./model/naming";
import { pathTo, place } from "./model/place";
import { preferences, theme } from "./model/preferences";
import { siteName } from "./model/site";
import { LogPage, ModerationPage } from "./moderation/pages";
import { AccountPage, NamingDialog } from "./pages/account";
import { GamesPage } from "./pages/games";
import { HomePage } from "./pages/home";
import { JoinPage } from "./pages/join";
import { LeaderboardsPage } from "./pages/leaderboards";
import { LearnPage } from "./pages/learn";
import { PlayerPage } from "./pages/player";
import { PlayersPage } from "./pages/players";
import { PuzzlesPage } from "./pages/puzzles";
import { TournamentPage } from "./pages/tournament";
import { TournamentsPage } from "./pages/tournaments";
import { Bars, Notices } from "./parts/bars";
import { Icon, IconButton } from "./parts/basics";
import { useRedraw } from "./parts/hooks";
import { AnalysePage } from "./study/page";

type Page = ComponentType<{ name: string }>;

/** Each section's page, and that of something in it. server/http/pages.cpp knows the same sections. */
const sections: Record<string, [Page, Page?]> = {
  games: [() => <GamesPage />, GamePage],
  "live-games": [() => <GamesPage liveOnly />],
  leaderboards: [LeaderboardsPage],
  players: [PlayersPage, PlayerPage],
  tournaments: [TournamentsPage, TournamentPage],
  join: [JoinPage],
  learn: [LearnPage],
  analyse: [AnalysePage],
  puzzles: [PuzzlesPage],
  account: [AccountPage],
  moderation: [ModerationPage],
  "moderation-log": [LogPage],
};

const menu = {
  "": "Play",
  puzzles: "Puzzles",
  analyse: "Analyse",
  learn: "Learn",
  games: "Watch",
  tournaments: "Tournaments",
  leaderboards: "Leaders",
  players: "Players",
  moderation: "Moderate",
};
/** Where the menu has no room for these, they are behind a button. */
const further = ["tournaments", "leaderboards", "players", "moderation"];
/** These give the window to a board. */
const boardPages: Page[] = [GamePage, LearnPage, AnalysePage, PuzzlesPage];

function Menu(): JSX.Element {
  const { section, name } = place();
  const [isOpen, setOpen] = useState(further.includes(section));
  useLayoutEffect(() => setOpen(further.includes(section)), [section]);
  const links = (areFurther: boolean) =>
    Object.entries(menu)
      .filter(([key]) => further.includes(key) === areFurther)
      .filter(([key]) => key !== "moderation" || standing.moderator)
      .map(([key, label]) => (
        <a
          key={key}
          href={pathTo(key)}
          aria-current={key === section && !(name && key === "games") ? "page" : undefined}
        >
          {label}
        </a>
      ));
  return (
    <nav aria-label="Site">
      {links(false)}
      <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        More
      </button>
      <div>{links(true)}</div>
    </nav>
  );
}

function Header(): JSX.Element {
  const { sound } = preferences.value;
  const isDark = theme() === "dark";
  const toggleSound = () => preferences.update({ sound: !sound });
  const toggleTheme = () => preferences.update({ theme: isDark ? "light" : "dark" });
  return (
    <header class="top">
      <a class="brand" href={pathTo()}>
        <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
        <bdi class={siteName().length > 10 ? "long" : undefined}>{siteName()}</bdi>
      </a>
      <Menu />
      <div class="tools">
        <IconButton
          icon={sound ? "sound" : "silence"}
          label="Sound"
          aria-pressed={sound}
          onClick={toggleSound}
        />
        <IconButton icon="theme" label="Dark theme" aria-pressed={isDark} onClick={toggleTheme} />
        {!account.watchOnly && (
          <a class="me" href={pathTo("account")}>
            <Icon name="person" />
            <bdi>{account.name || "Guest"}</bdi>
          </a>
        )}
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const redraw = useRedraw();
  useLayoutEffect(() => onChange(redraw), []);
  const { section, name } = place();
  const [Whole = HomePage, Part = Whole] = sections[section] ?? [];
  const Shown = name ? Part : Whole;
  const hasBoard = boardPages.includes(Shown);
  // The presets come with the first welcome. Someone who cannot get one must still reach their token.
  const isReady = catalog.presets.length > 0 || section === "account";
  return (
    <>
      <Header />
      <main class={hasBoard ? "at-table" : undefined}>
        {!hasBoard && <SiteNotice />}
        <Bars />
        {isReady && <Shown key={`${section}/${name}`} name={name} />}
        {hasBoard && <SiteNotice />}
        <NamingDialog />
        {!place().section && !naming.need && <PasswordSuggestion key={account.name} />}
        <DefenceDialog />
        <Notices />
        <Shading />
      </main>
    </>
  );
}
