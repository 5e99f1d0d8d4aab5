// The ways on from an analysis: to another board, or to a game.
import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { boardOf, withRule } from "../catalog";
import { other, sideOfPly } from "../model/game";
import { ruleOn } from "../model/study";
import { type Tree, movesOf, treeOf } from "../model/tree";
import { patientGraceMs, seek } from "../model/waits";
import { Dialog, Trouble } from "../parts/basics";
import { Select } from "../parts/fields";
import { useAttempt, useLoaded, useLobby } from "../parts/hooks";
import { LevelPicker } from "../parts/levels";
import { CustomBoard, GameSelect, chooseRules, chosenRules, setup } from "../parts/setup";
import type { Ruleset, Side } from "../protocol";
import { colourName, dateText, rulesTitle } from "../words";
import { t } from "../words/language";
import { earlierBoards, resume } from "./storage";
import { type Work, workOn } from "./work";

interface Props {
  tree: Tree;
  onClose: () => void;
}

interface ChoiceProps {
  title: string;
  label: string;
  /** Those to start from. */
  rules: Ruleset;
  onChoose: (rules: Ruleset) => void;
  onClose: () => void;
}

export function RulesChoice(props: RenderableProps<ChoiceProps>): JSX.Element {
  const { title, label, onChoose, onClose, children } = props;
  const { run, error } = useAttempt();
  useLayoutEffect(() => chooseRules(withRule(props.rules, setup.value.opening)), []);
  const rules = boardOf(chosenRules());
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="fields">
        <GameSelect />
      </div>
      <CustomBoard />
      <Trouble error={error} />
      <p class="buttons">
        <button
          class="primary"
          onClick={() => run(() => ruleOn(rules, []).then(() => onChoose(rules)))}
        >
          {label}
        </button>
      </p>
      {children}
    </Dialog>
  );
}

interface NewProps extends Props {
  onOpen: (work: Work) => void;
  /** It is absent while this board could not be found again. */
  onResume?: (work: Work) => void;
}

export function NewBoard({ tree, onOpen, onResume, onClose }: NewProps): JSX.Element {
  const { value } = useLoaded(earlierBoards, []);
  const earlier = (onResume && value) ?? [];
  const { run } = useAttempt();
  return (
    <RulesChoice
      title={t("New board")}
      label={t("Start from an empty board")}
      rules={tree.rules}
      onChoose={(rules) => onOpen(workOn(treeOf(rules)))}
      onClose={onClose}
    >
      {earlier.length > 0 && <h3>{t("Earlier boards that are not saved")}</h3>}
      <div class="buttons">
        {earlier.map((entry) => (
          <button key={entry.key} onClick={() => run(() => resume(entry).then(onResume))}>
            {rulesTitle(entry.rules)} · {dateText(entry.unixMs)}
          </button>
        ))}
      </div>
    </RulesChoice>
  );
}

type DiscardProps = { onSave: () => Promise<void>; onGo: () => void; onClose: () => void };

export function Discard({ onSave, onGo, onClose }: DiscardProps): JSX.Element {
  const { run, isBusy, error } = useAttempt();
  const isOpen = useRef(true);
  useLayoutEffect(() => () => void (isOpen.current = false), []);
  const saveFirst = () => run(() => onSave().then(() => isOpen.current && onGo()));
  return (
    <Dialog title={t("Save your changes?")} onClose={onClose}>
      <p>{t("This board has moves or notes that are not saved.")}</p>
      <Trouble error={error} />
      <p class="buttons">
        <button class="primary" aria-busy={isBusy} onClick={saveFirst}>
          {t("Save as SGF")}
        </button>
        <button onClick={onGo}>{t("Discard the changes")}</button>
        <button onClick={onClose}>{t("Cancel")}</button>
      </p>
    </Dialog>
  );
}

export function PlayOn({ tree, onClose }: Props): JSX.Element {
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
