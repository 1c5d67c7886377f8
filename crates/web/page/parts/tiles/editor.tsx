// Entering cards by tapping their edges. Nothing above the cards changes its size with a tap.

import type { VNode } from "preact";
import { BoardChoice } from "../../widgets/board-choice";
import { Button, Choice, Fold, NumberField, Stepper, Tick } from "../../widgets/controls";
import { EditorHint, stateRules } from "../../widgets/faults";
import { type Chip, Namer, Palette } from "../../widgets/palette";
import { Piece } from "../../widgets/piece";
import * as edits from "./edits";
import { edgeOf, nameOf, pictureOf, titleOf } from "./model";
import { PrintedFrame } from "./printed-frame";
import type { Tiles } from "./state";

const CARDS_AT_ONCE = 36;
const MOST_CARDS = 1024;
const ERASER: Chip = { swatch: { name: "Clear", fill: "#fff", ink: "#000" }, brush: null };

const MATCHES: [string, string][] = [
  ["same", "Equal labels"],
  ["halves", "Halves, like head and tail"],
  ["case", "A and a"],
  ["sign", "1 and -1"],
];
const SQUARE_ORDERS = ["top,bottom,left,right", "left,top,right,bottom"];

export function Editor({ tiles }: { tiles: Tiles }): VNode {
  const [{ store }, { deck }] = [tiles, tiles.text.model.value];
  const { palette, brush, hasHalves } = store.state;
  const [sides, chosen] = [deck.cards[0]?.edges.length ?? 4, pictureOf(deck, brush)];
  const pages = Math.ceil(deck.cards.length / CARDS_AT_ONCE);
  const page = Math.min(store.state.page, pages - 1);
  const first = page * CARDS_AT_ONCE;
  const pictures = new Map(deck.pictures.flatMap((picture) => picture.map((label) => [label, picture])));
  const chips = new Map(palette.map((swatch) => [pictures.get(swatch.name) ?? [swatch.name], swatch]));
  return (
    <>
      <BoardChoice board={{ outline: deck.board, sides }} onChoose={(board) => edits.resize(tiles, board)} />
      <div class="row">
        <Button onPress={() => edits.startAfresh(tiles)}>Start afresh</Button>
      </div>
      <Fold title="Rules">
        <Rules tiles={tiles} />
      </Fold>
      <Namer
        label="Another picture"
        chosen={brush}
        onAdd={(name) => edits.addPicture(tiles, name)}
        onRename={(name) => chosen && edits.renamePicture(tiles, chosen, name)}
        onRemove={() => chosen && edits.removePicture(tiles, chosen)}
      />
      <Tick
        label="New pictures have a head and a tail"
        value={hasHalves}
        onChange={(hasHalves) => store.adjust({ hasHalves })}
      />
      <EditorHint store={store}>
        Choose a picture, then tap the edges that show it. Tap again for its other half.
      </EditorHint>
      {pages > 1 && (
        <Stepper
          label="cards"
          value={page}
          last={pages - 1}
          text={`Cards, part ${page + 1} of ${pages}`}
          onChange={(page) => store.adjust({ page })}
        />
      )}
      <Palette
        label="Pictures"
        chips={[
          ERASER,
          ...[...chips].map(([picture, swatch]) => ({
            swatch: { ...swatch, name: nameOf(picture) },
            brush: picture[0] ?? null,
          })),
        ]}
        brush={chosen?.[0] ?? null}
        onChoose={(brush) => store.adjust({ brush })}
      />
      <div class={`pieces sides-${sides}`}>
        {deck.cards.slice(first, first + CARDS_AT_ONCE).map(({ edges }, at) => (
          <Piece
            title={titleOf(deck, first + at)}
            edges={edges.map((label) => edgeOf(deck, palette, label))}
            onTap={(side) => edits.tap(tiles, first + at, side)}
          />
        ))}
      </div>
      {deck.frame.length > 0 && <PrintedFrame tiles={tiles} />}
    </>
  );
}

function Rules({ tiles }: { tiles: Tiles }): VNode {
  const { deck, matching, sides, cells, rim } = tiles.text.model.value;
  const hasPairs = deck.pictures.some((picture) => picture.length > 1);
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
      <Choice
        label="What fits"
        options={MATCHES}
        value={matching === "same" && hasPairs ? "halves" : matching}
        onChange={(rule) => edits.setMatching(tiles, rule)}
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
        onChange={(hasFrame) => edits.change(tiles, { frame: hasFrame ? rim.map(() => null) : [] })}
      />
      <NumberField
        label="Spare cards"
        value={deck.cards.length - cells}
        range={[0, MOST_CARDS - cells]}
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
