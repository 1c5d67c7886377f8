// The edges of photographed cards, in a row for each kind, to be confirmed at a glance or sorted by taps.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Card } from "../../../messages";
import { Button } from "../../../widgets/controls";
import { sideName } from "../../../widgets/piece";
import { Screen } from "../../../widgets/screen";
import { change } from "../edits";
import { type Picture, titleOf } from "../model";
import type { Tiles } from "../state";
import { LETTERS } from "./camera";
import { type Seen, Snippet, edgesShowing } from "./views";

type Chosen = { edge: Seen; kind?: undefined } | { kind: string; edge?: undefined };

/** A picture that no card shows any more goes. */
function rearrange(tiles: Tiles, cards: Card[], pictures: Picture[]): void {
  const { border } = tiles.text.model.value.deck;
  const shown = new Set([border, ...cards.flatMap(({ edges }) => edges)]);
  change(tiles, { cards, pictures: pictures.filter((picture) => picture.some((label) => shown.has(label))) });
}

function unusedNames(pictures: Picture[]): string[] {
  const taken = new Set(pictures.flat().map((label) => label.toUpperCase()));
  const names = ["", ...LETTERS].flatMap((first) => LETTERS.map((letter) => first + letter));
  return names.filter((name) => !taken.has(name));
}

/** Without a `kind`, it becomes a new one, whose other half is still to be seen. */
function move(tiles: Tiles, { card, side }: Seen, kind?: string): void {
  const { cards, pictures } = tiles.text.model.value.deck;
  const fresh = unusedNames(pictures).slice(0, tiles.hasHalves.value ? 2 : 1);
  const label = kind ?? fresh[0] ?? null;
  const moved = (own: Card): Card => ({
    ...own,
    edges: own.edges.map((old, at) => (at === side ? label : old)),
  });
  rearrange(
    tiles,
    cards.map((own, at) => (at === card ? moved(own) : own)),
    [...pictures, fresh],
  );
}

/** The mates that the two leave make a pair too. One that is left alone then fits nothing. */
function pair(tiles: Tiles, first: string, second: string): void {
  const { cards, pictures } = tiles.text.model.value.deck;
  const isTouched = (picture: Picture): boolean => picture.includes(first) || picture.includes(second);
  const left = pictures
    .filter(isTouched)
    .flat()
    .filter((label) => label !== first && label !== second);
  const rest = left.length === 1 ? [...left, ...unusedNames(pictures).slice(0, 1)] : left;
  const others = pictures.filter((picture) => !isTouched(picture));
  rearrange(tiles, cards, [...others, [...new Set([first, second])], rest]);
}

/** The `children` stand below, out of the way. */
export function Kinds({ tiles, children }: { tiles: Tiles; children: ComponentChildren }): VNode {
  const { store } = tiles;
  const { deck } = tiles.text.model.value;
  const chosen = useSignal<Chosen | null>(null);
  const { edge, kind } = chosen.value ?? {};
  const finish = (action?: () => void): void => {
    chosen.value = null;
    action?.();
  };
  const thumbnail = (seen: Seen): VNode => {
    const isChosen = edge?.card === seen.card && edge.side === seen.side;
    const isDoubtful = seen.likeness.sides[seen.side]?.isDoubtful;
    return (
      <button
        class={isDoubtful ? "doubtful" : undefined}
        aria-label={`${titleOf(deck, seen.card)}, ${sideName(4, seen.side)}${isDoubtful ? " (unsure)" : ""}`}
        aria-pressed={isChosen}
        onClick={() => (chosen.value = isChosen ? null : { edge: seen })}
      >
        <Snippet seen={seen} />
      </button>
    );
  };
  const row = (label: string): VNode => {
    const edges = edgesShowing(deck, label);
    const press = (): void => {
      if (edge) finish(() => move(tiles, edge, label));
      else if (kind) finish(() => kind !== label && pair(tiles, kind, label));
      else chosen.value = { kind: label };
    };
    const verb = edge ? "Move to" : kind && kind !== label ? "Pair with" : "Row";
    return (
      <div class="kind" role="group" aria-label={label}>
        <button class={verb === "Row" ? undefined : "primary"} aria-pressed={label === kind} onClick={press}>
          <small>{verb}</small> {label}
        </button>
        <div>{edges.length ? edges.map(thumbnail) : <span class="hint">No card shows this half.</span>}</div>
      </div>
    );
  };
  const group = (picture: Picture): VNode => (
    <div class={picture.length > 1 ? "kinds pair" : "kinds"}>
      {picture.map(row)}
      {picture.length < 2 && <small class="hint">Fits itself</small>}
    </div>
  );
  const actions = chosen.value ? (
    <>
      <Button onPress={() => finish()}>Cancel</Button>
      {edge && <Button onPress={() => finish(() => move(tiles, edge))}>It is a new kind</Button>}
      {kind && <Button onPress={() => finish(() => pair(tiles, kind, kind))}>It fits itself</Button>}
    </>
  ) : (
    <>
      <Button isOff={!store.state.shot} onPress={() => store.go("enter", "photo")}>
        Corners
      </Button>
      <Button class="primary" onPress={() => store.go("lay")}>
        The rows are right
      </Button>
    </>
  );
  return (
    <Screen name="tiles kinds" title="Does each row show one thing?" actions={actions}>
      <p class="hint">
        Tap a stray picture to move it; red marks the least sure. Two rows in a box should make a whole: tap
        two letters to pair them otherwise.
      </p>
      {deck.pictures.map(group)}
      {children}
    </Screen>
  );
}
