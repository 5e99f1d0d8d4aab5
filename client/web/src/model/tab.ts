// The tab's title, which a hidden tab must keep up to date too.
import { onChange } from "./changes";
import { siteName } from "./site";
import { ownGames } from "./tables";
import { open } from "./waits";

let pageName = "";

function retitle(): void {
  const isOurTurn = ownGames().some((table) => table.isOurTurn);
  const call = isOurTurn ? "● Your turn" : open.challenges.length > 0 && "● A challenge";
  document.title = [call, pageName, siteName()].filter(Boolean).join(" · ");
}

export function namePage(name: string): void {
  pageName = name;
  retitle();
}

onChange(retitle);
