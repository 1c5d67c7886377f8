// What a text of tiles says, and the palette that follows from it. Make shares this.

import { type ReadonlySignal, computed } from "@preact/signals";
import type { Deck, Fault, Input, Swatch, TilesModel } from "../../messages";
import { call } from "../../solvers";
import { type Common, type AnyStore, inputOf, steady } from "../../store";
import { merged, swatchFor } from "../../widgets/palette";
import type { Edge } from "../../widgets/piece";

export type Picture = string[];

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
  if (label === null) return { swatch: null, lines: [] };
  const picture = pictureOf(deck, label) ?? [label];
  const [parts, at] = [partsOf(picture), picture.indexOf(label)];
  const words = /^(.{3,}) (\S+)$/.exec(label)?.slice(1);
  return {
    swatch: swatchFor(palette, label),
    lines: parts ? [parts.stem, parts.marks[at] ?? ""] : (words ?? [label]),
    half: picture.length < 2 ? undefined : at ? "pointed" : "round",
  };
}

export function titleOf({ cards }: Deck, piece: number): string {
  const name = cards[piece]?.name ?? String(piece);
  return name.includes(" ") ? name : `Piece ${name}`;
}
