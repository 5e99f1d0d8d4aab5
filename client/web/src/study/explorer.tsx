// A file of many games: what was played from the position on the board, and the list of them.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Note } from "../board/marks";
import type { Answer, Question } from "../model/study";
import { Dialog, Trouble } from "../parts/basics";
import { Field, Select } from "../parts/fields";
import { type Loaded, useAttempt } from "../parts/hooks";
import {
  type Analysis,
  type Analysis_Explored_Move as Explored,
  type Cell,
  Result,
  type Ruleset,
} from "../protocol";
import { moveName } from "../words";
import { locale, t } from "../words/language";
import { Progress } from "./files";
import { useAtRest } from "./hooks";
import { CaptionText, resultName } from "./notes";
import { askAbout, openGame } from "./transfer";
import type { Source, Work } from "./work";

export interface Filter {
  player: string;
  result: Result;
}

export const noFilter: Filter = { player: "", result: Result.UNSPECIFIED };
const pageSize = 20;
const percents = new Intl.NumberFormat(locale, { style: "percent" });
const briefly = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 0 });

/** The answer about that file, if there is one. `tries` is raised to ask again. */
export function useAnswer<Case extends Analysis["body"]["case"]>(
  source: Source | undefined,
  question: Question,
  kind: Case,
  tries = 0,
): Loaded<Answer<Case>> {
  const occasion = JSON.stringify([source?.id, question, tries]);
  const [last, setLast] = useState<{ occasion: string; value: unknown }>();
  const error = useAtRest(
    async (isWanted) => {
      if (!source) return;
      const value = await askAbout(source, question, kind, isWanted);
      if (isWanted()) setLast({ occasion, value });
    },
    [occasion],
  );
  const value = last?.occasion === occasion ? last.value : undefined;
  return { value, error } as Loaded<Answer<Case>>;
}

export function countLabel({ cell, games }: Explored): Note {
  return { cell: cell ?? {}, label: briefly.format(games) };
}

interface Props {
  source: Source;
  rules: Ruleset;
  filter: Filter;
  onFilter: (filter: Filter) => void;
  onOpen: (work: Work) => void;
}

function GameList(props: Props & { onClose: () => void }): JSX.Element {
  const { source, rules, filter, onFilter, onOpen, onClose } = props;
  const [first, setFirst] = useState(0);
  const question = { case: "games", value: { filter, first, count: pageSize } } as const;
  const { value, error } = useAnswer(source, question, "games");
  const opening = useAttempt(onClose);
  const narrow = (part: Partial<Filter>) => {
    setFirst(0);
    onFilter({ ...filter, ...part });
  };
  const turn = (label: string, to: number) => {
    const isThere = to >= 0 && to < (value?.count ?? 0);
    return (
      <button
        class="slim"
        data-stepper
        aria-disabled={!isThere}
        onClick={() => isThere && setFirst(to)}
      >
        {label}
      </button>
    );
  };
  return (
    <Dialog title={t("Games")} onClose={onClose}>
      <div class="fields">
        <Field
          label={t("Player")}
          type="search"
          value={filter.player}
          maxLength={100}
          onInput={(event) => narrow({ player: event.currentTarget.value })}
        />
        <Select
          label={t("of a game|Result")}
          value={`${filter.result}`}
          options={[Result.UNSPECIFIED, Result.A, Result.B, Result.DRAW].map((result) => [
            `${result}`,
            resultName(result, rules) || t("a result|Any"),
          ])}
          onSet={(result) => narrow({ result: Number(result) })}
        />
      </div>
      <Trouble error={opening.error ?? error} />
      <ol key={first} class="file-games">
        {value?.entries.map(({ index, caption, moves }) => (
          <li key={index}>
            <button onClick={() => opening.run(() => openGame(source, index).then(onOpen))}>
              <small>{index + 1}</small>
              {caption && <CaptionText caption={caption} rules={rules} />}
              <small>{t("{count, plural, one {# move} other {# moves}}", { count: moves })}</small>
            </button>
          </li>
        ))}
        {(opening.isBusy || !(value ?? error)) && (
          <li>
            <Progress />
          </li>
        )}
      </ol>
      <div class="buttons">
        {turn(t("Previous page"), first - pageSize)}
        {turn(t("Next page"), first + pageSize)}
        <small role="status">
          {value && t("{count, plural, one {# game} other {# games}}", { count: value.count })}
        </small>
      </div>
    </Dialog>
  );
}

type ExplorerProps = Props & { explored: Loaded<Answer<"explored">>; onPlay: (cell: Cell) => void };

export function Explorer({ explored, onPlay, ...props }: ExplorerProps): JSX.Element {
  const { source, rules, filter } = props;
  const [isListed, setListed] = useState(false);
  const chosen = [filter.player, resultName(filter.result, rules)].filter(Boolean).join(" · ");
  return (
    <>
      <section class="lines explorer" aria-label={t("Played from here")}>
        <header>
          <small>{chosen || t("Played from here")}</small>
          <button class="slim" onClick={() => setListed(true)}>
            {t("Choose from {count, plural, one {# game} other {# games}}", {
              count: source.games,
            })}
          </button>
        </header>
        <ol>
          {explored.value?.moves.map(({ cell = {}, games, wins, draws, losses }, index) => (
            <li key={index}>
              <button onClick={() => onPlay(cell)}>
                <b>{moveName(cell, rules)}</b>{" "}
                <small>
                  {t("{count, plural, one {# game} other {# games}}", { count: games })}
                </small>{" "}
                {wins + draws + losses > 0 &&
                  t("of a move|scored {percent}", {
                    percent: percents.format((wins + draws / 2) / (wins + draws + losses)),
                  })}
              </button>
            </li>
          ))}
          {explored.value?.moves.length === 0 && (
            <li>
              <small>{t("No game goes on from this position.")}</small>
            </li>
          )}
          {!(explored.value ?? explored.error) && (
            <li>
              <Progress />
            </li>
          )}
        </ol>
      </section>
      {isListed && <GameList {...props} onClose={() => setListed(false)} />}
    </>
  );
}
