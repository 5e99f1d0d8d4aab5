import type { ComponentType, JSX } from "preact";

import type * as More from "../more";
import { loadMessages, t } from "../words/language";
import { DeadEnd } from "./basics";
import { useLoaded } from "./hooks";

export type LaterPage = keyof typeof More;

let pages: typeof More | undefined;

async function loadPages(): Promise<void> {
  if (pages) return;
  // A module may use its messages as soon as it runs.
  await loadMessages("more.");
  pages = await import("../more");
}

/** A page of more.ts, once that has been fetched. Each new connection brings another try. */
export function Later({ page, name }: { page: LaterPage; name: string }): JSX.Element {
  const { error } = useLoaded(loadPages, []);
  const Page: ComponentType<{ name: string }> | undefined = pages?.[page];
  if (Page) return <Page name={name} />;
  if (!error) return <p class="note waiting">{t("Waiting for the server…")}</p>;
  // Only a reload helps after an upgrade, or once a browser has given up on a module.
  const again = (
    <button class="primary" onClick={() => location.reload()}>
      {t("Reload")}
    </button>
  );
  return (
    <DeadEnd title={t("This page could not be loaded")} way={again}>
      {t("The connection has failed, or the server has been updated.")}
    </DeadEnd>
  );
}
