// Reading and writing files, which is the house's work.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { boardOf, nameOf } from "../catalog";
import { study } from "../model/study";
import { type Tree, flattened, unflattened } from "../model/tree";
import { saveFile } from "../parts/share";
import type { Ruleset } from "../protocol";
import { isolated, paragraph } from "../words";
import { t } from "../words/language";

/** A frame of 64 KiB must hold the question too. */
const largestFileKib = 63;

async function read(file: File, rules: Ruleset): Promise<Tree> {
  if (file.size === 0) throw new Error(t("It is empty."));
  if (file.size > largestFileKib * 1024) {
    throw new Error(
      t("It has {size} KiB, and the most is {most} KiB. Save the game in a file of its own.", {
        size: Math.ceil(file.size / 1024),
        most: largestFileKib,
      }),
    );
  }
  const content = new Uint8Array(await file.arrayBuffer());
  const variations = await study(
    { case: "read", value: { content, ruleset: rules, name: file.name } },
    "variations",
  );
  return unflattened(boardOf(variations.ruleset ?? rules), variations);
}

async function save(tree: Tree): Promise<void> {
  const value = { ruleset: tree.rules, ...flattened(tree) };
  const sgf = await study({ case: "write", value }, "sgf");
  saveFile(`inarow-${nameOf(tree.rules)}.sgf`, "application/x-go-sgf", sgf);
}

interface Props {
  tree: Tree;
  onOpen: (tree: Tree) => void;
  onTrouble: (error: Error) => void;
}

export function FileButtons({ tree, onOpen, onTrouble }: Props): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const open = (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (!file) return;
    const failure = t("The file “{name}” cannot be opened.", { name: isolated(file.name) });
    read(file, tree.rules).then(onOpen, ({ message }: Error) =>
      onTrouble(new Error(paragraph(failure, message))),
    );
    // So that the same file can be chosen again.
    field.value = "";
  };
  return (
    <>
      <button onClick={() => chooser.current?.click()}>{t("Open a file")}</button>
      <input ref={chooser} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      <button disabled={tree.line.length === 0} onClick={() => void save(tree).catch(onTrouble)}>
        {t("Save as SGF")}
      </button>
    </>
  );
}
