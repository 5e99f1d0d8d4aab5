// A table of figures, described by its columns.
import type { ComponentChildren, JSX, RenderableProps } from "preact";

import type { Tally } from "../protocol";
import { t } from "../words/language";

export interface Column<Row> {
  head: string;
  cell: (row: Row, place: number) => ComponentChildren;
  class?: string;
  /** For cells whose classes differ. */
  classOf?: (row: Row, place: number) => string;
}

interface Props<Row> {
  rows: Row[];
  columns: Column<Row>[];
  /** With a label, a table that is too wide scrolls, by keyboard too. */
  label?: string;
  isOwn?: (row: Row) => boolean;
}

export function DataTable<Row>(props: RenderableProps<Props<Row>>): JSX.Element {
  const { rows, columns, label, isOwn, children } = props;
  const scrolling = label && ({ tabIndex: 0, role: "group", "aria-label": label } as const);
  return (
    <div class={label ? "sheet tight scrolls" : "sheet tight"} {...scrolling}>
      {children}
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} class={column.class}>
                {column.head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place} class={isOwn?.(row) ? "own" : undefined}>
              {columns.map(({ cell, class: usual, classOf }, index) => (
                <td key={index} class={classOf?.(row, place) ?? usual}>
                  {cell(row, place)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const rankColumn: Column<{ rank?: number }> = { head: "#", cell: ({ rank }) => rank ?? "–" };

export function tallyColumns<Row>(
  tallyOf: (row: Row) => Pick<Tally, "wins" | "draws" | "losses"> | undefined,
): Column<Row>[] {
  return [
    { head: t("a count of games|Won"), class: "tally", cell: (row) => tallyOf(row)?.wins },
    { head: t("a count of games|Drawn"), class: "tally", cell: (row) => tallyOf(row)?.draws },
    { head: t("a count of games|Lost"), class: "tally", cell: (row) => tallyOf(row)?.losses },
  ];
}
