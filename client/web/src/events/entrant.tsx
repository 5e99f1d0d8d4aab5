// One entrant's games in a tournament.
import type { JSX } from "preact";

import { pathTo } from "../model/place";
import { DeadEnd, LinkButton, Note, Title } from "../parts/basics";
import { FinishedCards } from "../parts/cards";
import { titleOf } from "../words/events";
import { rich, t } from "../words/language";
import { Versions } from "./ladder";
import { Rulings } from "./rulings";
import { type Shown, chosenGames, entrantPath } from "./standings";

export function EntrantsGames({ tournament, summary }: Shown): JSX.Element {
  const filter = chosenGames(summary.id);
  const standing = tournament.standings.find(({ player }) => player?.name === filter.name);
  const name = standing?.player?.name;
  if (!standing || !name)
    return <DeadEnd title={t("No such entrant")}>{t("Nobody of that name has entered.")}</DeadEnd>;
  const { wins = 0, draws = 0, losses = 0 } = standing.tally ?? {};
  const tally = {
    wins,
    draws,
    losses,
    tournament: (
      <a href={pathTo("tournaments", summary.id)}>
        <bdi>{titleOf(summary)}</bdi>
      </a>
    ),
  };
  return (
    <>
      <header>
        <div>
          <Title text={name} />
          <Note>
            {standing.earlier.length > 0
              ? rich(
                  "In {tournament}: {wins} won, {draws} drawn and {losses} lost by the latest version.",
                  tally,
                )
              : rich("In {tournament}: {wins} won, {draws} drawn and {losses} lost.", tally)}{" "}
            <a href={pathTo("players", name)}>{t("Player’s page")}</a>
          </Note>
        </div>
        <LinkButton
          to={entrantPath({ ...filter, losses: !filter.losses })}
          label={filter.losses ? t("Show all games") : t("Show only losses")}
        />
      </header>
      <Versions standing={standing} />
      <section>
        <h2>{filter.losses ? t("lost games|Losses") : t("Games")}</h2>
        <FinishedCards
          key={entrantPath(filter)}
          step={24}
          news={summary.gamesFinished}
          filter={filter}
        />
      </section>
      <Rulings
        rulings={tournament.rulings.filter((each) => [each.name, each.a, each.b].includes(name))}
      />
    </>
  );
}
