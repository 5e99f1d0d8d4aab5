// The ways on from an analysis: to an empty board, or to a game.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { boardOf } from "../catalog";
import { other, sideOfPly } from "../model/game";
import { ruleOn } from "../model/study";
import { type Tree, movesOf, treeOf } from "../model/tree";
import { patientGraceMs, seek } from "../model/waits";
import { Dialog, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useLobby } from "../parts/hooks";
import { LevelPicker } from "../parts/levels";
import { CustomBoard, GameSelect, chosenRules } from "../parts/setup";
import type { Side } from "../protocol";
import { colourName } from "../words";
import { t } from "../words/language";

interface Props {
  tree: Tree;
  onOpen: (tree: Tree) => void;
  onClose: () => void;
}

export function NewBoard({ onOpen, onClose }: Omit<Props, "tree">): JSX.Element {
  const [error, setError] = useState<Error>();
  const rules = boardOf(chosenRules());
  const start = () => void ruleOn(rules, []).then(() => onOpen(treeOf(rules)), setError);
  return (
    <Dialog title={t("New board")} onClose={onClose}>
      <div class="fields">
        <GameSelect />
      </div>
      <CustomBoard />
      <Trouble error={error} />
      <p class="buttons">
        <button class="primary" onClick={start}>
          {t("Start from an empty board")}
        </button>
      </p>
    </Dialog>
  );
}

export function PlayOn({ tree, onClose }: Omit<Props, "onOpen">): JSX.Element {
  const lobby = useLobby();
  const { rules, ply } = tree;
  const toMove = sideOfPly(ply);
  const [side, setSide] = useState<Side>(toMove);
  const play = (name: string) => {
    const settings = { ruleset: rules, start: movesOf(tree), graceMs: patientGraceMs };
    seek(settings, { name, house: true }, side);
    onClose();
  };
  return (
    <Dialog title={t("Play the computer from here")} onClose={onClose}>
      <div class="fields">
        <Select
          label={t("which colour|You play")}
          value={`${side}`}
          options={[
            [`${toMove}`, t("{colour}, who is to move", { colour: colourName(rules, toMove) })],
            [`${other(toMove)}`, colourName(rules, other(toMove))],
          ]}
          onSet={(value) => setSide(Number(value))}
        />
      </div>
      <LevelPicker rules={rules} lobby={lobby} onPlay={play} />
    </Dialog>
  );
}
