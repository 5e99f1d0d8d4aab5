import type { ComponentType, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { NamingDialog } from "./account/naming";
import { Shading } from "./board/pieces";
import { catalog } from "./catalog";
import { DefenceDialog } from "./community/defence";
import { SiteNotice } from "./community/site";
import { GamePage } from "./game/page";
import { Header } from "./header/header";
import { onChange } from "./model/changes";
import { place } from "./model/place";
import { GamesPage } from "./pages/games";
import { HomePage } from "./pages/home";
import { JoinPage } from "./pages/join";
import { useRedraw } from "./parts/hooks";
import { Later, type LaterPage } from "./parts/later";

/** One of a first load, or the name of one in more.ts. */
type Page = ComponentType<{ name: string }> | LaterPage;

/** Each section's page, and that of something in it. server/http/pages.cpp knows the same sections. */
const sections: Record<string, [Page, Page?]> = {
  games: [() => <GamesPage />, GamePage],
  "live-games": [() => <GamesPage liveOnly />],
  leaderboards: ["LeaderboardsPage"],
  players: ["PlayersPage", "PlayerPage"],
  tournaments: ["TournamentsPage", "TournamentPage"],
  join: [JoinPage],
  together: ["TogetherPage"],
  learn: ["LearnPage"],
  analyse: ["AnalysePage"],
  puzzles: ["PuzzlesPage"],
  account: ["AccountPage"],
  moderation: ["ModerationPage"],
  "moderation-log": ["LogPage"],
};

/** These give the window to a board. */
const boardPages: Page[] = [GamePage, "TogetherPage", "LearnPage", "AnalysePage", "PuzzlesPage"];

export function App(): JSX.Element {
  const redraw = useRedraw();
  useLayoutEffect(() => onChange(redraw), []);
  const { section, name } = place();
  const [Whole = HomePage, Part = Whole] = sections[section] ?? [];
  const Shown = name ? Part : Whole;
  const hasBoard = boardPages.includes(Shown);
  // The presets come with the first welcome. Someone who cannot get one must still reach their token.
  const isReady = catalog.presets.length > 0 || section === "account";
  const key = `${section}/${name}`;
  const page =
    typeof Shown === "string" ? (
      <Later key={key} page={Shown} name={name} />
    ) : (
      <Shown key={key} name={name} />
    );
  return (
    <>
      <Header />
      <main class={hasBoard ? "at-table" : undefined}>
        {!hasBoard && <SiteNotice />}
        {isReady && page}
        {hasBoard && <SiteNotice />}
        <NamingDialog />
        <DefenceDialog />
        <Shading />
      </main>
    </>
  );
}
