// Edge-matching puzzles.

import type { VNode } from "preact";
import type { Laid } from "../../messages";
import type { Part } from "../../part";
import { call } from "../../solvers";
import { Piece } from "../../widgets/piece";
import { TilesAnswer, shownStep } from "./answer";
import { Editor } from "./editor";
import { laidEdges } from "./model";
import { Photograph } from "./photo/corners";
import { Setup } from "./setup";
import { EXAMPLE, Tiles } from "./state";

/** Three cards of the example, turned so that their halves meet. */
const ROW: Laid[] = [
  { piece: 3, turn: 2, flipped: false },
  { piece: 0, turn: 3, flipped: false },
  { piece: 2, turn: 2, flipped: false },
];

function Row(): VNode {
  const model = call("readTiles", { text: EXAMPLE, palette: [], case: 0 }).value;
  return (
    <>
      {model &&
        ROW.map((laid) => <Piece title="A card" edges={laidEdges(model.deck, model.swatches, laid)} />)}
    </>
  );
}

/** A link has the best board as each cell's card and turn, with an `f` if it is flipped. */
function writeLink(tiles: Tiles): URLSearchParams {
  const { layout = [] } = tiles.progress.value.best ?? {};
  const cells = layout.map(({ piece, turn, flipped }) => `${piece}.${turn}${flipped ? "f" : ""}`);
  return new URLSearchParams(cells.length ? { best: cells.join("-") } : {});
}

function readLink(tiles: Tiles, fields: URLSearchParams): void {
  const cells = [...(fields.get("best") ?? "").matchAll(/(\d{1,4})\.(\d)(f?)/g)];
  const layout = cells.map(([, piece, turn, flipped]) => ({
    piece: Number(piece),
    turn: Number(turn),
    flipped: flipped === "f",
  }));
  const score = call("scoreBoard", { input: tiles.text.input.value, layout }).value;
  if (!score) return;
  tiles.offer({ headline: score.headline, layout, json: "" });
  tiles.advance({ showsBest: true }, { reveal: "all" });
}

export function tilesPart(): Part {
  const tiles = new Tiles();
  const { store } = tiles;
  return {
    title: "Edge-matching puzzles",
    lead: "Photograph or enter the cards on your table, and see where each one goes.",
    pieces: "Cards",
    textHint:
      "A card to a line, its edges clockwise from the top. Paste from a spreadsheet or a program, or drop a file.",
    steps: [
      ["enter", "Enter"],
      ["check", "Check"],
      ["lay", "Lay"],
    ],
    start: {
      picture: () => <Row />,
      ways: [
        ["Take a photograph", () => store.adjust({ way: "photo", shot: null })],
        ["Tap the cards in", () => store.go("enter", "setup")],
      ],
    },
    shownStep: () => shownStep(tiles),
    store,
    searches: [
      tiles.search,
      tiles.repairs,
      tiles.count.search,
      tiles.list.search,
      tiles.best.search,
      tiles.camera.search,
    ],
    fault: () => tiles.text.fault.value,
    status: () => tiles.status(),
    editor: () => {
      if (store.state.way === "photo") return <Photograph tiles={tiles} />;
      return store.state.way === "setup" ? <Setup tiles={tiles} /> : <Editor tiles={tiles} />;
    },
    answer: () => <TilesAnswer tiles={tiles} />,
    linked: { write: () => writeLink(tiles), read: (fields) => readLink(tiles, fields) },
  };
}
