import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Picture } from "../board/picture";
import { openingOf, presetOf } from "../catalog";
import { Dialog } from "../parts/basics";
import { type Ruleset, Side } from "../protocol";
import { colourName, rulesTitle } from "../words";
import { t } from "../words/language";
import { titled } from "../words/titles";
import { type Diagram, blocked, fouls, overlines, wins } from "./diagrams";
import "./rules.css";

function Diagrams({ all }: { all: Diagram[] }): JSX.Element {
  return (
    <div class="diagrams">
      {all.map(({ caption, ...position }) => (
        <figure key={caption}>
          <Picture {...position} />
          <figcaption>{caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}

function Winning({ rules }: { rules: Ruleset }): JSX.Element {
  const { k, exact, caro, gravity, renju } = rules;
  const [first, second] = [colourName(rules, Side.A), colourName(rules, Side.B)];
  return (
    <>
      <p>{t("{first} begins, and the players take turns.", { first })}</p>
      {gravity && <p>{t("A disc falls to the lowest free cell of its column.")}</p>}
      <p>
        {renju
          ? t("{first} wins with exactly five in a row, and {second} with five or more.", {
              first,
              second,
            })
          : exact
            ? t("The first to have exactly {k} in a row wins.", { k })
            : t("The first to have {k} in a row wins.", { k })}
      </p>
      <Diagrams all={wins(rules)} />
      {caro && <p>{t("Five do not win if the opponent blocks both ends. An edge is no block.")}</p>}
      <Diagrams all={[...(caro ? blocked(rules) : []), ...(exact ? overlines(rules) : [])]} />
      {renju && (
        <>
          <p>
            {t("{first} may not play on the red cross, unless that also makes five.", { first })}
          </p>
          <Diagrams all={fouls(rules)} />
          <p>{t("The board marks forbidden moves and refuses them, so a slip loses nothing.")}</p>
        </>
      )}
      <p>{t("A full board is a draw.")}</p>
    </>
  );
}

function Opening({ rules }: { rules: Ruleset }): JSX.Element | null {
  const opening = openingOf(rules);
  if (!opening) return null;
  const { title, about } = titled(opening);
  return (
    <>
      <h3>{title}</h3>
      <p>{about}</p>
      {presetOf(rules)?.openings.includes(opening) && (
        <p>
          {t(
            "The first stone goes on the centre, and the next two near it. Of the fifth moves that Black offers, White keeps one.",
          )}
        </p>
      )}
      <p>{t("So it pays to keep the opening even. The game says at each step who does what.")}</p>
    </>
  );
}

/** Opens a game's rules, with pictures. */
export function RulesButton({ rules }: { rules: Ruleset }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="slim" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("Rules")}
      </button>
      {isOpen && (
        <div class="rulebook">
          <Dialog title={rulesTitle(rules)} onClose={() => setOpen(false)}>
            <Winning rules={rules} />
            <Opening rules={rules} />
          </Dialog>
        </div>
      )}
    </>
  );
}
