import type { JSX } from "preact";

import { link } from "../model/connection";
import { Title, Trouble } from "../parts/basics";
import { FinishedCards, LiveCards } from "../parts/cards";
import { useLoaded, useLobby, useThrottled } from "../parts/hooks";
import { useParameter } from "../parts/parameter";
import { t } from "../words/language";

/** Under a server's usual limit on watching. */
const mostLive = 24;

export function GamesPage({ liveOnly }: { liveOnly?: boolean }): JSX.Element {
  const lobby = useLobby();
  const news = useThrottled(lobby && `${lobby.gamesInPlay} ${lobby.gamesEnded}`, 1000);
  const [cursor, setCursor] = useParameter("before", "");
  const { value, error } = useLoaded(async () => {
    const page = { cursor, size: mostLive };
    const list = await link.ask("listLiveGames", { page }, "liveGameList");
    return { list, cursor };
  }, [news, cursor]);
  const slowNews = useThrottled(lobby?.gamesEnded, 3000);
  return (
    <div class="broad">
      <Title text={liveOnly ? t("Games in play") : t("Games")} quiet={!liveOnly} />
      <section>
        {!liveOnly && <h2>{t("In play")}</h2>}
        <Trouble error={error} />
        {value && (
          <LiveCards
            key={value.cursor}
            ids={value.list.games.map(({ id }) => id)}
            most={mostLive}
            wall
          />
        )}
        <p class="buttons">
          {cursor && <button onClick={() => setCursor("")}>{t("games|The newest")}</button>}
          {value?.list.next && (
            <button onClick={() => setCursor(value.list.next)}>{t("Older games in play")}</button>
          )}
        </p>
      </section>
      {!liveOnly && (
        <section>
          <h2>{t("games|Finished")}</h2>
          <FinishedCards step={18} news={slowNews} />
        </section>
      )}
    </div>
  );
}
