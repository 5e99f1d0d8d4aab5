// The tab's title, which a hidden tab must keep up to date too.
import { calls } from "./alerts";
import { onChange } from "./changes";
import { siteName } from "./site";

let pageName = "";

function retitle(): void {
  const [call] = calls();
  document.title = [call && `● ${call.title}`, pageName, siteName()].filter(Boolean).join(" · ");
}

export function namePage(name: string): void {
  pageName = name;
  retitle();
}

onChange(retitle);
