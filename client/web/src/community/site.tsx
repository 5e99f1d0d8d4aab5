// The operator's own words.
import type { JSX } from "preact";

import { site, siteName } from "../model/site";
import { Stored } from "../model/stored";
import { isolated } from "../words";
import { t } from "../words/language";

/** The welcome that this visitor has folded away. A new one is shown again. */
const folded = new Stored("welcome", { text: "" });

export function WelcomeText(): JSX.Element | null {
  const { welcome } = site;
  if (!welcome) return null;
  return (
    <details
      class="sheet welcome"
      open={folded.value.text !== welcome}
      onToggle={({ currentTarget }) => folded.set({ text: currentTarget.open ? "" : welcome })}
    >
      <summary>{t("Welcome to {site}", { site: isolated(siteName()) })}</summary>
      <p class="written">{welcome}</p>
    </details>
  );
}

/** It is not one of the bars, which stay in view and would cover a phone's board for days. */
export function SiteNotice(): JSX.Element {
  return <div role="status">{site.notice && <p class="site-notice written">{site.notice}</p>}</div>;
}
