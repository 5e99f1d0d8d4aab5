// A board with its two players, and a panel that takes the rest of the window.
import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { openingOf } from "../catalog";
import { other } from "../model/game";
import type { Table } from "../model/table";
import { StepButtons } from "../parts/steps";
import type { Analysis_Hint as Hint } from "../protocol";
import { Seat } from "./seat";
import { Status } from "./status";

/** A phone shows one of these at a time, and a large window all of them. */
export interface Pane {
  name: string;
  label: string;
  content: ComponentChildren;
  /** How much in it is new. */
  news?: number;
  /** One line of it, which is shown while another pane is open. */
  glimpse?: ComponentChildren;
}

/** What is left of the window's height while an on-screen keyboard is up for one of our fields. */
function useHeightAboveKeyboard(): number | undefined {
  const [height, setHeight] = useState<number>();
  useLayoutEffect(() => {
    const view = visualViewport;
    if (!view) return;
    const leastKeyboardPx = 120;
    let whole = { width: innerWidth, height: view.height * view.scale };
    const measure = () => {
      const now = { width: innerWidth, height: view.height * view.scale };
      const isTyping = document.activeElement?.matches(".pane input") && now.width === whole.width;
      const isUp = isTyping && now.height < whole.height - leastKeyboardPx;
      if (!isUp) whole = isTyping && now.height < whole.height ? whole : now;
      setHeight(isUp ? now.height : undefined);
    };
    view.addEventListener("resize", measure);
    return () => view.removeEventListener("resize", measure);
  }, []);
  useLayoutEffect(() => {
    if (!height) return;
    document.body.style.height = `${height}px`;
    // The browser has pushed the page up to show the field, which now needs no help.
    scrollTo(0, 0);
    return () => (document.body.style.height = "");
  }, [height]);
  return height;
}

interface Props {
  table: Table;
  /** How many moves are on the board. */
  ply: number;
  onShow: (ply: number) => void;
  hint?: Hint;
  /** It takes the place of the details of the turn. */
  remark?: string;
  /** What waits for an answer, whichever pane is open. */
  question?: ComponentChildren;
  /** The first goes with the whole of the status, and the others with its headline. */
  panes: Pane[];
  open: string;
  onOpen: (name: string) => void;
}

/** Its child is the board, whose size and place depend on nothing that happens in the game. */
export function Layout(props: RenderableProps<Props>): JSX.Element {
  const { table, ply, onShow, hint, panes, onOpen } = props;
  const open = panes.find(({ name }) => name === props.open) ?? panes[0];
  const isTyping = useHeightAboveKeyboard() !== undefined;
  const { near } = table;
  const inThePast = ply < table.cells.length;
  const modes = [
    openingOf(table.rules) && "guided",
    isTyping && "typing",
    open !== panes[0] && "brief",
  ];
  return (
    <div class="tabletop">
      <div class={["seating", ...modes].filter(Boolean).join(" ")}>
        <Seat table={table} side={other(near)} place="far" inThePast={inThePast} />
        {props.children}
        <Seat table={table} side={near} place="near" inThePast={inThePast} />
        <div class="panel">
          <div class="panes">
            <Status table={table} ply={ply} hint={hint} remark={props.remark} />
            {props.question}
            {panes.map((pane) => (
              <div key={pane.name} class={`pane pane-${pane.name}${pane === open ? " open" : ""}`}>
                {pane.content}
              </div>
            ))}
          </div>
          {panes.map(
            ({ name, glimpse, news }) =>
              glimpse &&
              name !== open?.name && (
                <div key={name} class={news ? "glimpse news" : "glimpse"} role="status">
                  <button onClick={() => onOpen(name)}>{glimpse}</button>
                </div>
              ),
          )}
          <div class="pane-bar">
            <div role="tablist">
              {panes.map(({ name, label, news }) => (
                <button
                  key={name}
                  role="tab"
                  aria-selected={name === open?.name}
                  onClick={() => onOpen(name)}
                >
                  {label} {news ? <b>{news}</b> : null}
                </button>
              ))}
            </div>
            <StepButtons
              {...{ ply, onShow }}
              count={table.cells.length}
              ways={["previous", "next"]}
            />
          </div>
        </div>
      </div>
    </div>
  );
}
