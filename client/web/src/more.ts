// The pages that most visits never open. They and their messages are fetched when one is wanted.
// This first import keeps all that they share with the other pages in one file: see build.js.
import "./main";

export { LogPage, ModerationPage } from "./moderation/pages";
export { AccountPage } from "./pages/account";
export { LeaderboardsPage } from "./pages/leaderboards";
export { LearnPage } from "./pages/learn";
export { PlayerPage } from "./pages/player";
export { PlayersPage } from "./pages/players";
export { PuzzlesPage } from "./pages/puzzles";
export { TournamentPage } from "./events/page";
export { TournamentsPage } from "./events/calendar";
export { AnalysePage } from "./study/page";
export { TogetherPage } from "./together/page";
