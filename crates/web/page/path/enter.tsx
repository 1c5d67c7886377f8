// The first step: one piece at a time, large. A tap on a chip fills a side, and moves on to the next.

import type { ComponentChildren, VNode } from "preact";
import { Button, Stepper } from "../widgets/controls";
import { Screen } from "../widgets/screen";
import { Chips } from "./chips";
import { type Item, type Sheet, blanksIn, withLabel } from "./sheet";

function orderOf(item: Item | undefined): number[] {
  return item?.order ?? [...(item?.labels.keys() ?? [])];
}

/** The side after this one. After the very last comes one that was passed over, if there is any. */
function after(items: Item[], [item, side]: [number, number]): [number, number] {
  const order = orderOf(items[item]);
  const next = order[order.indexOf(side) + 1];
  if (next !== undefined) return [item, next];
  if (item + 1 < items.length) return [item + 1, 0];
  const isBlank = (at: number) => (label: string | null, own: number) =>
    label === null && (at !== item || own !== side);
  const open = items.findIndex(({ labels }, at) => labels.some(isBlank(at)));
  return open < 0 ? [item, side] : [open, items[open]?.labels.findIndex(isBlank(open)) ?? 0];
}

/** The `children` stand below, out of the way. */
export function Enter({ sheet, children }: { sheet: Sheet; children: ComponentChildren }): VNode {
  const { store, items } = sheet;
  const at = Math.min(store.state.cursor[0], items.length - 1);
  const item = items[at] ?? { title: "", noun: "", labels: [] };
  const side = Math.min(store.state.cursor[1], item.labels.length - 1);
  const blanks = blanksIn(items);
  const fill = (label: string): void =>
    sheet.set(at, withLabel(item, side, label), { cursor: after(items, [at, side]) });
  const goToBlank = (): void => {
    const open = items.findIndex(({ labels }) => labels.includes(null));
    store.adjust({ cursor: [open, items[open]?.labels.indexOf(null) ?? 0] });
  };
  const actions = (
    <>
      <Stepper
        label={`${items[0]?.noun ?? "piece"} to edit`}
        value={at}
        last={items.length - 1}
        text={`${at + 1} of ${items.length}`}
        onChange={(at) => store.adjust({ cursor: [at, 0] })}
      />
      {blanks ? (
        <Button onPress={goToBlank}>Next blank</Button>
      ) : (
        <Button class="primary onward" onPress={() => store.go("lay")}>
          Solve
        </Button>
      )}
    </>
  );
  const isOlder = store.state.text !== store.state.readable;
  const title = isOlder
    ? "The text has an error. This is the puzzle before it"
    : "What is on the marked side?";
  return (
    <Screen name={`${store.name} enter`} title={title} actions={actions}>
      <div class="in-hand">
        {sheet.draw(at, { cursor: side, onTap: (side) => store.adjust({ cursor: [at, side] }) })}
      </div>
      <Chips groups={sheet.chips(at)} onChoose={fill} />
      {children}
    </Screen>
  );
}
