// The cards and the frame, for entering and checking.

import type { VNode } from "preact";
import type { Chip, Sheet } from "../../path/sheet";
import { type Marks, Piece } from "../../widgets/piece";
import { Board } from "./board";
import { change } from "./edits";
import { BLANK, edgeOf, titleOf } from "./model";
import { FREE, type Tiles } from "./state";

const NOTHING: Chip = { label: FREE, edge: { swatch: null, lines: ["nothing"] } };

export function sheetOf(tiles: Tiles): Sheet {
  const { store } = tiles;
  const model = tiles.text.model.value;
  const { deck } = model;
  const { palette } = store.state;
  const chips = deck.pictures.map((picture) =>
    picture.map((label) => ({ label, edge: edgeOf(deck, palette, label) })),
  );
  const draw = (item: number, marks: Marks): VNode => {
    const edges = deck.cards[item]?.edges.map((label) => edgeOf(deck, palette, label));
    if (edges) return <Piece title={titleOf(deck, item)} edges={edges} marks={marks} />;
    return (
      <figure class="piece">
        <Board model={model} palette={palette} label="The frame" frameMarks={marks} />
        <figcaption>The frame</figcaption>
      </figure>
    );
  };
  return {
    store,
    items: tiles.items.value,
    chips: (item) => (item < deck.cards.length ? chips : [...chips, [NOTHING]]),
    draw,
    set: (item, labels, state) => {
      const cards = deck.cards.map((card, at) => (at === item ? { ...card, edges: labels } : card));
      const frame = labels.map((label) => (label === FREE ? null : (label ?? BLANK)));
      change(tiles, item < cards.length ? { cards } : { frame }, state);
    },
  };
}
