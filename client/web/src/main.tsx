import { render } from "preact";

import { App } from "./app";
import { onChange } from "./model/changes";
import { connect, listen } from "./model/connection";
import { notify } from "./model/notices";
import { followLinks } from "./model/place";
import { theme } from "./model/preferences";
import { keepScroll } from "./model/scroll";
import { siteName } from "./model/site";
import { allowSound } from "./model/sound";
import { ignoreDoubleTaps } from "./parts/taps";
import "./style/base.css";
import "./style/board.css";
import "./style/community.css";
import "./style/game.css";
import "./style/header.css";
import "./style/pages.css";
import "./style/events.css";
import "./style/study.css";
import "./style/tabletop.css";
import "./style/lesson.css";
import { t } from "./words/language";

function applyTheme(): void {
  document.documentElement.dataset.theme = theme();
}

/** The name under the icon on a home screen. The server puts it into the manifest. */
function nameApp(): void {
  const manifest = `static/manifest.json?name=${encodeURIComponent(siteName())}`;
  document.querySelector("[rel=manifest]")?.setAttribute("href", manifest);
  document.querySelector("[name$=app-title]")?.setAttribute("content", siteName());
}

applyTheme();
onChange(applyTheme);
listen({ welcome: nameApp, site: nameApp });
listen({ announcement: ({ text }) => notify(t("From the server: {text}", { text }), 60_000) });
ignoreDoubleTaps();
followLinks();
keepScroll();
allowSound();
render(<App />, document.body);
connect();
