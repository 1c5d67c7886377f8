// The two-column box for questions and answers.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Fault } from "../../messages";
import { call } from "../../solvers";
import { FaultBox } from "../../widgets/faults";
import type { Pair } from "./form";

const COLUMNS = ["Question", "Answer"];

/** The `pairs` with `cells` written over them, from this row and column on. */
function written(pairs: Pair[], row: number, column: number, cells: string[][]): Pair[] {
  const changed = pairs.map((pair): Pair => [...pair]);
  const left = cells.some((line) => line.length > 1) ? 0 : column;
  cells.forEach((line, below) => {
    const pair = (changed[row + below] ??= ["", ""]);
    line.forEach((cell, beside) => (pair[left + beside] = cell));
  });
  while (changed.at(-1)?.join("") === "") changed.pop();
  return changed;
}

interface Props {
  pairs: Pair[];
  /** The row that has a fault, from 1. */
  faultyRow?: number;
  onChange: (pairs: Pair[]) => void;
}

export function PairsBox({ pairs, faultyRow, onChange }: Props): VNode {
  const refusal = useSignal<Fault | undefined>(undefined);
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    const { value: cells, fault } = call("splitPairs", text);
    refusal.value = fault;
    if (cells) onChange(written(pairs, row, column, cells));
  };
  const type = (text: string, row: number, column: number): void => {
    refusal.value = undefined;
    onChange(written(pairs, row, column, [[text]]));
  };
  return (
    <>
      <p class="hint">
        Type the pairs, or copy two columns of a spreadsheet and paste them into the first box.
      </p>
      {refusal.value && <FaultBox fault={refusal.value} />}
      <table class="pairs">
        <thead>
          <tr>
            <td />
            {COLUMNS.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...pairs, ["", ""]].map((pair, row) => (
            <tr>
              <th scope="row">{row + 1}</th>
              {pair.map((text, column) => (
                <td>
                  <input
                    aria-label={`${COLUMNS[column]} ${row + 1}`}
                    aria-invalid={faultyRow === row + 1}
                    autocapitalize="off"
                    dir="auto"
                    value={text}
                    onInput={({ currentTarget }) => type(currentTarget.value, row, column)}
                    onPaste={(event) => paste(event, row, column)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
