import type { ComponentChildren, JSX, RenderableProps } from "preact";

import type { Ruleset } from "../protocol";
import { RulesButton } from "../rules/button";

interface Props {
  rules: Ruleset;
  board: JSX.Element;
  heading: ComponentChildren;
  /** The main buttons, which a phone keeps in view while the children scroll. */
  controls: ComponentChildren;
}

/** The layout of a game's page, with a heading in place of the two players. */
export function Lesson(props: RenderableProps<Props>): JSX.Element {
  return (
    <div class="tabletop">
      <div class="seating lesson">
        {props.board}
        <header>
          {props.heading}
          <RulesButton rules={props.rules} />
        </header>
        <div class="panel">
          <div class="panes">{props.children}</div>
          <div class="pane controls">{props.controls}</div>
        </div>
      </div>
    </div>
  );
}
