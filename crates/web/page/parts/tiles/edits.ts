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
function paint(tiles: Tiles, present: string | null | undefined, set: (label: string | null) => void): void {
  const [first = null, second = first] = pictureOf(deckOf(tiles), tiles.store.state.brush) ?? [];
  if (!deckOf(tiles).pictures.length) return say("First name the pictures on your cards.");
  set(present === first ? second : first);
}

export function tap(tiles: Tiles, piece: number, side: number): void {
  paint(tiles, deckOf(tiles).cards[piece]?.edges[side], (label) => setEdge(tiles, piece, side, label));
}

export function tapFrame(tiles: Tiles, edge: number): void {
  const { frame } = deckOf(tiles);
  paint(tiles, frame[edge], (label) =>
    change(tiles, { frame: frame.map((own, at) => (at === edge ? label : own)) }),
  );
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
  const { cards, pictures, border, frame } = deckOf(tiles);
  const anew = (label: string | null): string | null =>
    label !== null && picture.includes(label) ? (labels[picture.indexOf(label)] ?? null) : label;
  const relabelled = (card: Card): Card => ({ ...card, edges: card.edges.map(anew) });
  change(
    tiles,
    {
      cards: cards.map(relabelled),
      pictures: pictures.map((other) => (other === picture ? labels : other)).filter((other) => other.length),
      border: anew(border),
      frame: frame.map(anew),
    },
    { ...state, aside: tiles.store.state.aside.map(relabelled) },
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

/** So many cards of so many sides. Those that no longer fit are kept aside, and come back when they do. */
function deal(tiles: Tiles, count: number, sides: number, rules: Partial<Deck>): void {
  const { cards, pictures } = deckOf(tiles);
  const all = [...cards, ...tiles.store.state.aside];
  const kept = all.filter(({ edges }) => edges.length === sides).slice(0, count);
  const isEntered = ({ edges, beside, below }: Card): boolean =>
    edges.some(Boolean) || beside !== null || below.length > 0;
  const laid = Array.from({ length: count }, (_, at) => kept[at] ?? blankCard(sides));
  const known = pictures.flat();
  const returned = new Set(
    laid.flatMap(({ edges }) =>
      edges.filter((label): label is string => label !== null && !known.includes(label)),
    ),
  );
  change(
    tiles,
    { ...rules, cards: laid, pictures: [...pictures, ...[...returned].map((label) => [label])] },
    { aside: all.filter((card) => !kept.includes(card) && isEntered(card)), page: 0 },
  );
}

/** The old board's drawing, frame and hints stay as comments. */
export function resize(tiles: Tiles, { outline, sides }: Board): void {
  const { deck, cells, plain } = tiles.text.model.value;
  const frame = plain.split("\n").filter((line) => deck.frame.some(Boolean) && line.startsWith("frame: "));
  const above = [...deck.above, ...[...deck.rows, ...frame, ...deck.hints].map((line) => `# ${line}`)];
  ifGranted(call("countCells", { board: outline ?? "", sides }), (count) =>
    deal(tiles, count + deck.cards.length - cells, sides, {
      board: outline,
      rows: [],
      frame: [],
      hints: [],
      above,
    }),
  );
}

export function setSpares(tiles: Tiles, spares: number): void {
  const { deck, cells } = tiles.text.model.value;
  deal(tiles, cells + spares, deck.cards[0]?.edges.length ?? 4, { spare: spares > 0 });
}

/** Only the board stays. */
export function startAfresh(tiles: Tiles): void {
  const { deck, cells } = tiles.text.model.value;
  const cards = deck.cards.slice(0, cells).map(({ edges }) => blankCard(edges.length));
  const rim = { border: null, uniform_border: false, frame: [] };
  change(
    tiles,
    { ...rim, above: [], hints: [], pictures: [], spare: false, turn: true, flip: false, cards },
    { aside: [], page: 0 },
  );
}

/** Named pairs go before any rule, so they are undone first. */
export function setMatching(tiles: Tiles, matching: string): void {
  const [{ deck, plain }, lines] = [tiles.text.model.value, [`match: ${matching}`]];
  if (!plain.includes("\npair: ")) return stateRules(tiles.store, lines, tiles.store.state.readable);
  const pictures = deck.pictures.flat().map((label) => [label]);
  ifGranted(call("writeDeck", { ...deck, pictures }), (text) => stateRules(tiles.store, lines, text));
}
