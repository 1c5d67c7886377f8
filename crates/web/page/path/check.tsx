// The second step: whole pieces beside the real ones, the likeliest first and each at most once.

import type { ComponentChildren, VNode } from "preact";
import type { Suspect } from "../messages";
import type { AnyStore } from "../store";
import { Button } from "../widgets/controls";
import { Screen } from "../widgets/screen";
import { Chips } from "./chips";
import { type Item, type Sheet, withLabel } from "./sheet";

/** A confirmation holds as long as the item shows the same. */
function signature(at: number, { labels }: Item): string {
  return JSON.stringify([at, labels]);
}

/** After "It does not fit": checks the pieces that meet there first. */
export function doubt(store: AnyStore, doubts: Suspect[]): void {
  store.adjust({ step: "check", checking: { ...store.state.checking, doubts, changed: null, chosen: null } });
}

interface Props {
  sheet: Sheet;
  /** Whether it is proven that the pieces have no solution as they were entered. */
  hasNone: boolean;
  /** What to suspect then, the likeliest first; `null` while that is being worked out. */
  suspects: Suspect[] | null;
  /** What to say when all pieces have been confirmed. */
  end: string;
  /** What must be seen before any piece. */
  warnings?: ComponentChildren;
  children?: ComponentChildren;
}

export function Check({ sheet, hasNone, suspects, end, warnings, children }: Props): VNode {
  const { store, items } = sheet;
  const { checking, cursor } = store.state;
  const name = `${store.name} check`;
  const ranked = hasNone && checking.changed === null ? suspects : checking.doubts;
  const itemOf = ({ piece }: Suspect): number => piece ?? items.length - 1;
  const isOpen = (at: number): boolean =>
    items[at] !== undefined && !checking.confirmed.includes(signature(at, items[at]));
  const at = checking.changed ?? [...(ranked ?? []).map(itemOf), ...items.keys()].find(isOpen);
  const item = items[at ?? -1];
  if (!ranked)
    return (
      <Screen name={name} title="No solution. Looking for a slip…">
        {warnings}
      </Screen>
    );
  if (at === undefined || !item) {
    const again = (): void => store.adjust({ checking: { ...checking, confirmed: [], changed: null } });
    const actions = (
      <>
        <Button onPress={again}>Check again</Button>
        <Button class="primary" onPress={() => store.go(hasNone ? "enter" : "lay", "pieces")}>
          {hasNone ? "Back to the puzzle" : "Back to laying"}
        </Button>
      </>
    );
    return (
      <Screen
        name={name}
        title={hasNone ? "No solution, and all is checked" : "All is checked"}
        actions={actions}
      >
        {warnings}
        <p>{end}</p>
        {children}
      </Screen>
    );
  }

  const sides = ranked.filter((suspect) => itemOf(suspect) === at).flatMap(({ side }) => side ?? []);
  // Nearly every edge has some repair by chance, so only the likeliest is marked.
  const marked = hasNone ? sides.slice(0, 1) : sides;
  const isChosen = checking.chosen === at && cursor[0] === at;
  const side = isChosen ? cursor[1] : (marked[0] ?? 0);
  const choose = (side: number): void =>
    store.adjust({ cursor: [at, side], checking: { ...checking, chosen: at } });
  const change = (labels: (string | null)[]): void =>
    sheet.set(at, labels, {
      step: "check",
      cursor: [at, side],
      checking: { ...checking, changed: at, chosen: at },
    });
  const confirm = (): void => {
    const confirmed = [...checking.confirmed, signature(at, item)];
    if (checking.changed === null) store.adjust({ checking: { ...checking, confirmed, chosen: null } });
    else store.adjust({ step: "lay", checking: { confirmed, doubts: [], changed: null, chosen: null } });
  };
  const done = items.length - [...items.keys()].filter(isOpen).length;
  const actions = (
    <>
      <span class="hint">
        {done} of {items.length} checked
      </span>
      <Button class="primary" onPress={confirm}>
        This {item.noun} is right
      </Button>
    </>
  );
  const question = checking.changed === null ? `Is this ${item.noun} like yours?` : "Is it like yours now?";
  const title = item.isPhotographed ? "Is each picture round this card whole?" : question;
  const reversed = item.labels.map((_, side, labels) => labels.at(-side) ?? null);
  return (
    <Screen name={`${name} ${at}`} title={title} actions={actions}>
      {warnings}
      <div class="in-hand">{sheet.draw(at, { cursor: side, suspects: marked, onTap: choose })}</div>
      <p class="hint">
        {hasNone && "One slip could be why there is no solution. "}
        {marked.length > 0 && "Look at the dashes first. "}To change a side, tap it and then what it shows.
      </p>
      <Chips groups={sheet.chips(at)} onChoose={(label) => change(withLabel(item, side, label))} />
      {item.noun === "card" && !item.isPhotographed && (
        <Button class="link" onPress={() => change(reversed)}>
          Mine goes the other way round
        </Button>
      )}
      {children}
    </Screen>
  );
}
