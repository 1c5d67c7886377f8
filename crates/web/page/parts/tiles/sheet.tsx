// The cards and the frame, for entering and checking.

import type { VNode } from "preact";
import type { Chip, Sheet } from "../../path/sheet";
import { type Marks, Piece } from "../../widgets/piece";
import { Board } from "./board";
import { change } from "./edits";
import { BLANK, edgeOf, titleOf } from "./model";
import { likenessOf } from "./photo/album";
import { CardWithMates, Snippet, edgesShowing } from "./photo/views";
import { FREE, type Tiles } from "./state";

const NOTHING: Chip = { label: FREE, edge: { swatch: null, lines: ["nothing"] } };

export function sheetOf(tiles: Tiles): Sheet {
  const { store } = tiles;
  const model = tiles.text.model.value;
  const { deck } = model;
  const { palette } = store.state;
  const chips = deck.pictures.map((picture) =>
    picture.map((label) => {
      const [seen] = edgesShowing(deck, label);
      return { label, edge: edgeOf(deck, palette, label), picture: seen && <Snippet seen={seen} /> };
    }),
  );
  const draw = (item: number, marks: Marks): VNode => {
    const likeness = likenessOf(deck.cards[item]);
    if (likeness)
      return (
        <CardWithMates
          deck={deck}
          card={item}
          likeness={likeness}
          title={titleOf(deck, item)}
          marks={marks}
        />
      );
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
    items: tiles.items.value.map((item, at) => ({ ...item, isPhotographed: !!likenessOf(deck.cards[at]) })),
    chips: (item) => (item < deck.cards.length ? chips : [...chips, [NOTHING]]),
    draw,
    set: (item, labels, state) => {
      const cards = deck.cards.map((card, at) => (at === item ? { ...card, edges: labels } : card));
      const frame = labels.map((label) => (label === FREE ? null : (label ?? BLANK)));
      change(tiles, item < cards.length ? { cards } : { frame }, state);
    },
  };
}
