import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { link } from "../model/connection";
import { Title, Trouble } from "../parts/basics";
import { FinishedCards, LiveCards } from "../parts/cards";
import { useLoaded, useLobby, useThrottled } from "../parts/hooks";

/** Under a server's usual limit on watching. */
const mostLive = 24;

export function GamesPage({ liveOnly }: { liveOnly?: boolean }): JSX.Element {
  const lobby = useLobby();
  const news = useThrottled(lobby && `${lobby.gamesInPlay} ${lobby.games[0]?.id}`, 1000);
  const [cursor, setCursor] = useState("");
  const { value, error } = useLoaded(async () => {
    const page = { cursor, size: mostLive };
    const list = await link.ask("listLiveGames", { page }, "liveGameList");
    return { list, cursor };
  }, [news, cursor]);
  const slowNews = useThrottled(news, 6000);
  return (
    <>
      <Title text={liveOnly ? "Games in play" : "Games"} />
      <section>
        {!liveOnly && <h2>In play</h2>}
        <Trouble error={error} />
        {value && (
          <LiveCards
            key={value.cursor}
            ids={value.list.games.map(({ id }) => id)}
            most={mostLive}
            empty="No public game is being played."
          />
        )}
        <p class="buttons">
          {cursor && <button onClick={() => setCursor("")}>The newest</button>}
          {value?.list.next && (
            <button onClick={() => setCursor(value.list.next)}>Older games in play</button>
          )}
        </p>
      </section>
      {!liveOnly && (
        <section>
          <h2>Finished</h2>
          <FinishedCards step={18} news={slowNews} />
        </section>
      )}
    </>
  );
}
