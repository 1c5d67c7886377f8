// Entering cards, and below that, out of the way: all cards, their pictures and the rules.

import type { VNode } from "preact";
import { Enter } from "../../path/enter";
import { BoardChoice } from "../../widgets/board-choice";
import { Choice, Fold, NumberField, Switcher, Tick } from "../../widgets/controls";
import { stateRules } from "../../widgets/faults";
import { Namer, Palette, swatchFor } from "../../widgets/palette";
import { Piece } from "../../widgets/piece";
import * as edits from "./edits";
import { edgeOf, nameOf, pictureOf, sidesOf, titleOf } from "./model";
import { Kinds } from "./photo/kinds";
import { HALVES } from "./setup";
import { sheetOf } from "./sheet";
import type { Tiles } from "./state";

const CARDS_AT_ONCE = 36;
const MOST_CARDS = 1024;
const SQUARE_ORDERS = ["top,bottom,left,right", "left,top,right,bottom"];

export function Editor({ tiles }: { tiles: Tiles }): VNode {
  const folds = (
    <>
      <Fold title="Pictures">
        <Pictures tiles={tiles} />
      </Fold>
      <Fold title="Rules">
        <Rules tiles={tiles} />
      </Fold>
    </>
  );
  if (tiles.isPhotographed.value) return <Kinds tiles={tiles}>{folds}</Kinds>;
  return (
    <Enter sheet={sheetOf(tiles)}>
      <Fold title="All cards">
        <Cards tiles={tiles} />
      </Fold>
      {folds}
    </Enter>
  );
}

/** The cards round the one in hand. A tap takes another in hand. */
function Cards({ tiles }: { tiles: Tiles }): VNode {
  const { store } = tiles;
  const { deck } = tiles.text.model.value;
  const { palette, cursor } = store.state;
  const inHand = Math.min(cursor[0], deck.cards.length - 1);
  const first = inHand - (inHand % CARDS_AT_ONCE);
  const take = (piece: number, side: number): void => {
    store.adjust({ cursor: [piece, side] });
    document.querySelector(".editor .scroller")?.scrollTo(0, 0);
  };
  return (
    <>
      {deck.cards.length > CARDS_AT_ONCE && (
        <NumberField
          label="Card in hand"
          value={inHand + 1}
          range={[1, deck.cards.length]}
          onChange={(number) => store.adjust({ cursor: [number - 1, 0] })}
        />
      )}
      <div class={`pieces sides-${sidesOf(deck)}`}>
        {deck.cards.slice(first, first + CARDS_AT_ONCE).map(({ edges }, at) => (
          <div>
            <Piece
              title={titleOf(deck, first + at)}
              edges={edges.map((label) => edgeOf(deck, palette, label))}
            />
            <button aria-label={`Take ${titleOf(deck, first + at)}`} onClick={() => take(first + at, 0)} />
          </div>
        ))}
      </div>
    </>
  );
}

function Pictures({ tiles }: { tiles: Tiles }): VNode {
  const { deck } = tiles.text.model.value;
  const { palette, brush } = tiles.store.state;
  const chosen = pictureOf(deck, brush);
  const chips = deck.pictures.map((picture) => ({
    swatch: { ...swatchFor(palette, picture[0] ?? ""), name: nameOf(picture) },
    brush: picture[0] ?? null,
  }));
  return (
    <>
      <Palette
        label="Pictures"
        chips={chips}
        brush={chosen?.[0] ?? null}
        onChoose={(brush) => tiles.store.adjust({ brush })}
      />
      <Namer
        label="Another picture"
        reach="on all cards"
        chosen={brush}
        onAdd={(name) => edits.addPicture(tiles, name)}
        onRename={(name) => chosen && edits.renamePicture(tiles, chosen, name)}
        onRemove={() => chosen && edits.removePicture(tiles, chosen)}
      />
    </>
  );
}

function Rules({ tiles }: { tiles: Tiles }): VNode {
  const { deck, sides, cells } = tiles.text.model.value;
  const rims = deck.pictures.flat().map((label): [string, string] => [label, `Only ${label}`]);
  const order = sides ?? "as named";
  const orders = new Set([
    "clockwise",
    "anticlockwise",
    ...(deck.cards[0]?.edges.length === 4 ? SQUARE_ORDERS : []),
    order,
  ]);
  return (
    <>
      <BoardChoice
        board={{ outline: deck.board, sides: sidesOf(deck) }}
        onChoose={(board) => edits.resize(tiles, board)}
      />
      <Switcher
        label="The pictures are"
        options={HALVES}
        value={tiles.hasHalves.value}
        onChange={(hasHalves) => edits.setHalves(tiles, hasHalves)}
      />
      <Choice<string | boolean>
        label="On the rim"
        options={[[false, "Anything"], [true, "Any one picture all round"], ...rims]}
        value={deck.border ?? deck.uniform_border}
        onChange={(border) =>
          edits.change(tiles, {
            border: typeof border === "string" ? border : null,
            uniform_border: border === true,
          })
        }
      />
      <Tick
        label="There is a printed frame"
        value={deck.frame.length > 0}
        onChange={(hasFrame) => edits.setFrame(tiles, hasFrame)}
      />
      <NumberField
        label="Spare cards"
        value={deck.cards.length - cells.length}
        range={[0, MOST_CARDS - cells.length]}
        onChange={(spares) => edits.setSpares(tiles, spares)}
      />
      <Choice
        label="The text lists sides as"
        options={[...orders].map((order) => [order, order.replaceAll(",", ", ")])}
        value={order}
        onChange={(order) => stateRules(tiles.store, [`sides: ${order}`], tiles.store.state.readable)}
      />
      <Tick label="Cards may turn" value={deck.turn} onChange={(turn) => edits.change(tiles, { turn })} />
      <Tick
        label="Cards may flip over"
        value={deck.flip}
        onChange={(flip) => edits.change(tiles, { flip })}
      />
    </>
  );
}
