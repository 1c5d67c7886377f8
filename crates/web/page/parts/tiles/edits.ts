// Changes to the cards. The solvers write the text, and refuse any that would not read back.

import type { Card, Deck, Swatch } from "../../messages";
import { ifGranted, say } from "../../notice";
import { call } from "../../solvers";
import type { Board } from "../../widgets/board-choice";
import { swatchFor } from "../../widgets/palette";
import { BLANK, type Picture, nameOf, partsOf, plainDeck, sidesOf } from "./model";
import type { Tiles, TilesState } from "./state";

const MARKS = ["head", "tail"];

function deckOf(tiles: Tiles): Deck {
  return tiles.text.model.value.deck;
}

export function change(tiles: Tiles, deck: Partial<Deck>, state: Partial<TilesState> = {}): void {
  ifGranted(call("writeDeck", { ...deckOf(tiles), ...deck }), (text) => tiles.store.edit({ ...state, text }));
}

function pictureCalled(name: string, hasHalves: boolean): Picture {
  return hasHalves ? MARKS.map((mark) => `${name} ${mark}`) : [name];
}

function isTaken(tiles: Tiles, picture: Picture, name: string): Picture | undefined {
  return deckOf(tiles).pictures.find(
    (other) => nameOf(other) === name || other.some((label) => picture.includes(label)),
  );
}

export function addPicture(tiles: Tiles, name: string): void {
  const picture = pictureCalled(name, tiles.hasHalves.value);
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
      frame: frame.map((label) => (label === null ? null : (anew(label) ?? BLANK))),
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
    (offered) => {
      // A card's picture is no colour, so it keeps its hue unless the new name has one.
      const colour = offered.hatching ? swatchFor(palette, picture[0] ?? "") : offered;
      const renamed = (swatch: Swatch): Swatch =>
        others.includes(swatch) ? swatch : { ...colour, name: labels[picture.indexOf(swatch.name)] ?? name };
      relabel(tiles, picture, labels, { palette: palette.map(renamed), brush: labels[0] });
    },
  );
}

/** Nothing is chosen afterwards, so that a second tap removes no other. */
export function removePicture(tiles: Tiles, picture: Picture): void {
  relabel(tiles, picture, [], { brush: null, hasHalves: tiles.hasHalves.value });
}

function blankCard(sides: number): Card {
  return { name: null, edges: Array<null>(sides).fill(null), beside: null, below: [] };
}

/** Makes the deck `count` cards of this shape. Those that no longer fit are kept aside, and come back when they do. */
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
    { aside: all.filter((card) => !kept.includes(card) && isEntered(card)), cursor: [0, 0] },
  );
}

/** The old board's drawing, frame and hints stay as comments. */
export function resize(tiles: Tiles, { outline, sides }: Board): void {
  const { deck, cells, plain } = tiles.text.model.value;
  const frame = plain.split("\n").filter((line) => deck.frame.some(Boolean) && line.startsWith("frame: "));
  const above = [...deck.above, ...[...deck.rows, ...frame, ...deck.hints].map((line) => `# ${line}`)];
  ifGranted(call("countCells", { board: outline ?? "", sides }), (count) =>
    deal(tiles, count + deck.cards.length - cells.length, sides, {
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
  deal(tiles, cells.length + spares, sidesOf(deck), { spare: spares > 0 });
}

export interface Setup {
  board: Board;
  hasHalves: boolean;
  hasFrame: boolean;
  names: string[];
}

/** Another puzzle, with blank cards. */
export function startAfresh(
  tiles: Tiles,
  { board: { outline, sides }, hasHalves, hasFrame, names }: Setup,
): void {
  const cells = call("countCells", { board: outline ?? "", sides }).value ?? 0;
  const cards = Array.from({ length: cells }, () => blankCard(sides));
  const pictures = names.map((name) => pictureCalled(name, hasHalves));
  const deck = plainDeck(outline, pictures, cards);
  ifGranted(call("writeDeck", deck), (text) => {
    const rim = call("readTiles", { text, palette: [], case: 0 }).value?.rim ?? [];
    const frame = hasFrame ? rim.map(() => BLANK) : [];
    ifGranted(call("writeDeck", { ...deck, frame }), (text) => tiles.store.load(text, { hasHalves }));
  });
}

/** A frame that is switched off is kept aside, and comes back. */
export function setFrame(tiles: Tiles, hasFrame: boolean): void {
  const { deck, rim } = tiles.text.model.value;
  const { frameAside } = tiles.store.state;
  if (!hasFrame) return change(tiles, { frame: [] }, { frameAside: deck.frame });
  const known = deck.pictures.flat();
  const kept = frameAside.map((label) => (label === null || known.includes(label) ? label : BLANK));
  const frame = kept.length === rim.length ? kept : rim.map(() => BLANK);
  change(tiles, { frame }, { cursor: [deck.cards.length, 0] });
}

/** The one rule on what fits. Before any edge is entered, the pictures are simply cut or joined. */
export function setHalves(tiles: Tiles, hasHalves: boolean): void {
  const deck = deckOf(tiles);
  if (tiles.items.value.every(({ labels }) => labels.every((label) => !label))) {
    const names = deck.pictures.map(nameOf).filter((name) => name !== deck.border);
    return change(tiles, { pictures: names.map((name) => pictureCalled(name, hasHalves)) }, { hasHalves });
  }
  const whole = { pictures: deck.pictures.flat().map((label) => [label]) };
  if (!hasHalves) return change(tiles, whole, { hasHalves });
  // The reader knows three ways to spell the two halves of a picture.
  const plain = call("writeDeck", { ...deck, ...whole }).value ?? "";
  for (const rule of ["halves", "sign", "case"]) {
    const text = call("stateRules", {
      puzzle: "tiles",
      text: plain.replace(/^pair: .*\n/gm, ""),
      lines: [`match: ${rule}`],
    }).value;
    const { pictures = [] } = (text && call("readTiles", { text, palette: [], case: 0 }).value?.deck) || {};
    const isPaired = (picture: Picture): boolean =>
      picture.length > 1 && picture.every((label) => whole.pictures.flat().includes(label));
    if (pictures.some(isPaired)) return tiles.store.edit({ text, hasHalves });
  }
  say("No two names are the halves of one picture. Rename them as in `fox head` and `fox tail`.");
}
