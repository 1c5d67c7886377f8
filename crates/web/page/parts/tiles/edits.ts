// Changes to the cards. The solvers write the text, and refuse any that would not read back.

import type { Card, Deck, Swatch } from "../../messages";
import { ifGranted, say } from "../../notice";
import { call } from "../../solvers";
import type { Board } from "../../widgets/board-choice";
import { stateRules } from "../../widgets/faults";
import { swatchFor } from "../../widgets/palette";
import { type Picture, nameOf, partsOf, pictureOf } from "./model";
import type { Tiles, TilesState } from "./state";

const MARKS = ["head", "tail"];

function deckOf(tiles: Tiles): Deck {
  return tiles.text.model.value.deck;
}

export function change(tiles: Tiles, deck: Partial<Deck>, state: Partial<TilesState> = {}): void {
  ifGranted(call("writeDeck", { ...deckOf(tiles), ...deck }), (text) => tiles.store.edit({ ...state, text }));
}

export function setEdges(
  tiles: Tiles,
  piece: number,
  edge: (side: number, edges: Card["edges"]) => string | null | undefined,
): void {
  const changed = (card: Card): Card => ({
    ...card,
    edges: card.edges.map((_, side, edges) => edge(side, edges) ?? null),
  });
  change(tiles, { cards: deckOf(tiles).cards.map((card, at) => (at === piece ? changed(card) : card)) });
}

export function setEdge(tiles: Tiles, piece: number, side: number, label: string | null): void {
  setEdges(tiles, piece, (at, edges) => (at === side ? label : edges[at]));
}

/** The chosen picture's first half, or its second where the first is there already. */
export function tap(tiles: Tiles, piece: number, side: number): void {
  const [first = null, second = first] = pictureOf(deckOf(tiles), tiles.store.state.brush) ?? [];
  if (!deckOf(tiles).pictures.length) return say("First name the pictures on your cards.");
  setEdge(tiles, piece, side, deckOf(tiles).cards[piece]?.edges[side] === first ? second : first);
}

function isTaken(tiles: Tiles, picture: Picture, name: string): Picture | undefined {
  return deckOf(tiles).pictures.find(
    (other) => nameOf(other) === name || other.some((label) => picture.includes(label)),
  );
}

export function addPicture(tiles: Tiles, name: string): void {
  const picture = tiles.store.state.hasHalves ? MARKS.map((mark) => `${name} ${mark}`) : [name];
  const known = isTaken(tiles, picture, name);
  if (known) tiles.store.adjust({ brush: known[0] });
  else change(tiles, { pictures: [...deckOf(tiles).pictures, picture] }, { brush: picture[0] });
}

/** Gives each label of `picture` a new one, or none, wherever it stands. */
function relabel(tiles: Tiles, picture: Picture, labels: Picture, state: Partial<TilesState>): void {
  const { cards, pictures, border } = deckOf(tiles);
  const anew = (label: string | null): string | null =>
    label !== null && picture.includes(label) ? (labels[picture.indexOf(label)] ?? null) : label;
  const relabelled = (card: Card): Card => ({ ...card, edges: card.edges.map(anew) });
  change(
    tiles,
    {
      cards: cards.map(relabelled),
      pictures: pictures.map((other) => (other === picture ? labels : other)).filter((other) => other.length),
      border: anew(border),
    },
    { ...state, spare: tiles.store.state.spare.map(relabelled) },
  );
}

export function renamePicture(tiles: Tiles, picture: Picture, name: string): void {
  const labels =
    picture.length < 2 ? [name] : (partsOf(picture)?.marks ?? MARKS).map((mark) => `${name} ${mark}`);
  if (isTaken(tiles, labels, name)) return say(`There is a picture \`${name}\` already.`);
  const { palette } = tiles.store.state;
  const others = palette.filter((swatch) => !picture.includes(swatch.name));
  ifGranted(
    call("colour", { name, palette: others, renames: swatchFor(palette, picture[0] ?? "") }),
    (colour) => {
      const renamed = (swatch: Swatch): Swatch =>
        others.includes(swatch) ? swatch : { ...colour, name: labels[picture.indexOf(swatch.name)] ?? name };
      relabel(tiles, picture, labels, { palette: palette.map(renamed), brush: labels[0] });
    },
  );
}

/** Nothing is chosen afterwards, so that a second tap removes no other. */
export function removePicture(tiles: Tiles, picture: Picture): void {
  relabel(tiles, picture, [], { brush: null });
}

function blankCard(sides: number): Card {
  return { name: null, edges: Array<null>(sides).fill(null), beside: null, below: [] };
}

/** Cards that no longer fit are kept aside. The old board's drawing and hints stay as comments. */
export function resize(tiles: Tiles, { outline, sides }: Board): void {
  const { cards, above, rows, hints } = deckOf(tiles);
  ifGranted(call("countCells", { board: outline ?? "", sides }), (cells) => {
    const all = [...cards, ...tiles.store.state.spare];
    const kept = all.filter(({ edges }) => edges.length === sides).slice(0, cells);
    const isEntered = ({ edges, beside, below }: Card): boolean =>
      edges.some(Boolean) || beside !== null || below.length > 0;
    const laid = Array.from({ length: cells }, (_, at) => kept[at] ?? blankCard(sides));
    const known = deckOf(tiles).pictures.flat();
    const returned = new Set(
      laid.flatMap(({ edges }) =>
        edges.filter((label): label is string => label !== null && !known.includes(label)),
      ),
    );
    change(
      tiles,
      {
        board: outline,
        rows: [],
        hints: [],
        above: [...above, ...[...rows, ...hints].map((line) => `# ${line}`)],
        cards: laid,
        pictures: [...deckOf(tiles).pictures, ...[...returned].map((label) => [label])],
      },
      { spare: all.filter((card) => !kept.includes(card) && isEntered(card)), page: 0 },
    );
  });
}

/** Only the board stays. */
export function startAfresh(tiles: Tiles): void {
  const cards = deckOf(tiles).cards.map(({ edges }) => blankCard(edges.length));
  change(
    tiles,
    { above: [], hints: [], pictures: [], border: null, turn: true, flip: false, cards },
    { spare: [], page: 0 },
  );
}

/** Named pairs go before any rule, so they are undone first. */
export function setMatching(tiles: Tiles, matching: string): void {
  const [{ deck, plain }, lines] = [tiles.text.model.value, [`match: ${matching}`]];
  if (!plain.includes("\npair: ")) return stateRules(tiles.store, lines, tiles.store.state.readable);
  const pictures = deck.pictures.flat().map((label) => [label]);
  ifGranted(call("writeDeck", { ...deck, pictures }), (text) => stateRules(tiles.store, lines, text));
}
