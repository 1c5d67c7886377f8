// What a text of tiles says, and the palette that follows from it. Make shares this.

import { type ReadonlySignal, computed } from "@preact/signals";
import type { Card, Deck, Fault, Input, Laid, Swatch, TilesModel } from "../../messages";
import { numbered } from "../../path/sheet";
import { call } from "../../solvers";
import { type Common, type AnyStore, inputOf, steady } from "../../store";
import { merged, swatchFor } from "../../widgets/palette";
import type { Edge } from "../../widgets/piece";

export type Picture = string[];

/** What an edge of the frame shows in a file until it is entered. */
export const BLANK = "?";

/** The same for as long as the puzzle is, whatever its labels are called. */
export function identityOf({ deck }: TilesModel): string {
  const rows = [...deck.cards.map(({ edges }) => edges), deck.frame, [deck.border]];
  const shown = new Set(rows.flat());
  const pairs = deck.pictures.filter(
    (picture) => picture.length > 1 && picture.every((label) => shown.has(label)),
  );
  const numbers = numbered([...rows, ...pairs]);
  const mates = numbers.splice(rows.length).map((pair) => pair.sort().join());
  const rules = [deck.board, deck.rows, deck.hints, deck.uniform_border, deck.spare, deck.turn, deck.flip];
  if (deck.has_answers) rules.push("answers");
  return JSON.stringify([numbers, mates.sort(), rules]);
}

export function identifyTiles(state: Common): string {
  const model = call("readTiles", inputOf(state)).value;
  return model ? identityOf(model) : "";
}

/** Cards that may turn, on a board with a free rim. */
export function plainDeck(board: string | null, pictures: Picture[], cards: Card[]): Deck {
  return {
    above: [],
    title: null,
    has_answers: false,
    board,
    rows: [],
    hints: [],
    pictures,
    border: null,
    uniform_border: false,
    frame: [],
    spare: false,
    turn: true,
    flip: false,
    cards,
  };
}

export function sidesOf({ cards }: Deck): number {
  return cards[0]?.edges.length ?? 4;
}

export function settleTiles<State extends Common>(state: State): State {
  const { value: model, fault } = call("readTiles", inputOf(state, state.text));
  const { deck, swatches } = model ?? call("readTiles", inputOf(state)).value ?? {};
  const names = new Set(deck?.pictures.flat());
  const palette = merged(state.palette, swatches?.filter(({ name }) => names.has(name)) ?? []);
  const isChosen = state.brush === null ? state.palette.length > 0 : names.has(state.brush);
  return {
    ...state,
    readable: fault ? state.readable : state.text,
    palette,
    brush: isChosen ? state.brush : (palette[0]?.name ?? null),
  };
}

export class TilesText {
  readonly input: ReadonlySignal<Input>;
  readonly model: ReadonlySignal<TilesModel>;
  readonly fault: ReadonlySignal<Fault | undefined>;

  constructor(store: AnyStore) {
    const text = computed(() => (store.state.text === store.state.readable ? null : store.state.text));
    const read = (input: Input): TilesModel | undefined => call("readTiles", input).value;
    this.input = steady(() => inputOf(store.state));
    this.fault = computed(() =>
      text.value === null ? undefined : call("readTiles", { text: text.value, palette: [], case: 0 }).fault,
    );
    this.model = computed(() => {
      // What an earlier release could read may be refused now.
      const model = read(this.input.value) ?? read(inputOf(store.fresh));
      if (!model) throw new Error("the example cannot be read");
      return model;
    });
  }
}

/** `turtle` and the marks `head` and `tail`, if the labels of a pair differ only in their last word. */
export function partsOf(picture: Picture): { stem: string; marks: string[] } | null {
  const [first, second] = picture.map((label) => /^(.+)[ _/-]([^ _/-]+)$/.exec(label));
  return first?.[1] && first[1] === second?.[1]
    ? { stem: first[1], marks: [first[2] ?? "", second[2] ?? ""] }
    : null;
}

export function nameOf(picture: Picture): string {
  return partsOf(picture)?.stem ?? picture.join(" / ");
}

export function pictureOf({ pictures }: Deck, label: string | null): Picture | undefined {
  return pictures.find((picture) => label !== null && picture.includes(label));
}

export function edgeOf(deck: Deck, palette: Swatch[], label: string | null): Edge {
  if (label === null || label === BLANK) return { swatch: null, lines: [] };
  const picture = pictureOf(deck, label) ?? [label];
  const parts = partsOf(picture);
  const at = picture.indexOf(label);
  const words = /^(.{3,}) (\S+)$/.exec(label)?.slice(1);
  return {
    swatch: swatchFor(palette, label),
    lines: parts ? [parts.stem, parts.marks[at] ?? ""] : (words ?? [label]),
    half: picture.length < 2 || deck.has_answers ? undefined : at ? "pointed" : "round",
  };
}

export function titleOf({ cards }: Deck, piece: number): string {
  const name = cards[piece]?.name ?? String(piece + 1);
  return name.includes(" ") ? name : `Card ${name}`;
}

/** Which of a card's own sides lies at this `side` of its cell. */
export function ownSide({ turn, flipped }: Laid, sides: number, side: number): number {
  const unturned = (side + sides - (turn % sides)) % sides;
  return flipped ? (sides - unturned) % sides : unturned;
}

/** What a card shows as it lies. */
export function laidEdges(deck: Deck, palette: Swatch[], laid: Laid): Edge[] {
  const labels = deck.cards[laid.piece]?.edges ?? [];
  return labels.map((_, side) => edgeOf(deck, palette, labels[ownSide(laid, labels.length, side)] ?? null));
}
