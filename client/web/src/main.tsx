import { render } from "preact";

import { App } from "./app";
import { onChange } from "./model/changes";
import { connect, listen } from "./model/connection";
import { notify } from "./model/notices";
import { followLinks } from "./model/place";
import { theme } from "./model/preferences";
import { allowSound } from "./model/sound";
import "./style/base.css";
import "./style/board.css";
import "./style/community.css";
import "./style/game.css";
import "./style/pages.css";
import "./style/study.css";

function applyTheme(): void {
  document.documentElement.dataset.theme = theme();
}

applyTheme();
onChange(applyTheme);
listen({ announcement: ({ text }) => notify(`From the server: ${text}`, 60_000) });
followLinks();
allowSound();
render(<App />, document.body);
connect();
