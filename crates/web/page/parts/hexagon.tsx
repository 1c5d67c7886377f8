// Hexagon Perplexagon.

import type { VNode } from "preact";
import example from "../../../../fixtures/hexagon/several-solutions.txt";
import type { Change } from "../messages";
import type { Part } from "../part";
import { call } from "../solvers";
import { Exports, Notes, Picture } from "../widgets/controls";
import { EditorHint } from "../widgets/faults";
import { Palette, swatchFor } from "../widgets/palette";
import { Piece } from "../widgets/piece";
import { CasePicker } from "./cases";
import { AnswerScreen, EditorScreen, Judge, Output } from "./judge";

/** Seven pieces to start from. */
const IN_ORDER = `1\n${"1 2 3 4 5 6\n".repeat(7)}`;

function Editor({ judge }: { judge: Judge }): VNode {
  const { rows, swatches } = judge.model.value;
  const { brush } = judge.store.state;
  const swap = (piece: number, edges: string[], side: number): void => {
    const other = edges.indexOf(brush ?? "");
    const set = (side: number, from: number): Change => ({ Set: { piece, side, value: edges[from] ?? "" } });
    if (other >= 0 && other !== side) judge.change([set(side, other), set(other, side)]);
  };
  return (
    <>
      <CasePicker file={judge} />
      <EditorHint store={judge.store}>
        Choose a number, then tap an edge. Each piece has each number once, so two edges swap.
      </EditorHint>
      <Palette
        label="Numbers"
        chips={swatches.map((swatch) => ({ swatch, brush: swatch.name }))}
        brush={brush}
        onChoose={(brush) => judge.store.adjust({ brush })}
      />
      <div class="pieces">
        {rows.map((edges, piece) => (
          <Piece
            title={`Piece ${piece}`}
            edges={edges.map((value) => ({ swatch: swatchFor(swatches, value), lines: [value] }))}
            marks={{ onTap: (side) => swap(piece, edges, side) }}
          />
        ))}
      </div>
    </>
  );
}

function HexagonAnswer({ judge }: { judge: Judge }): VNode {
  const { answer } = judge.search.result.value;
  return (
    <>
      {answer?.svg && (
        <Picture
          svg={answer.svg}
          alt={answer.solved ? "The closed ring" : "The longest run round a centre"}
        />
      )}
      {answer?.solved === false && (
        <p>The centre fixes how each neighbour is turned. This is how far each centre gets, from the top:</p>
      )}
      {answer && <Notes notes={answer.notes} />}
      <Output judge={judge} />
      {answer && <Exports name="hexagon" svg={answer.svg} json={answer.json} />}
    </>
  );
}

function Sample(): VNode {
  const { rows = [], swatches = [] } =
    call("readCase", { puzzle: "hexagon", input: { text: example, palette: [], case: 0 } }).value ?? {};
  const piece = (values: string[]): VNode => (
    <Piece
      title="A piece"
      edges={values.map((value) => ({ swatch: swatchFor(swatches, value), lines: [value] }))}
    />
  );
  return <>{rows.slice(0, 3).map(piece)}</>;
}

export function hexagonPart(): Part {
  const judge = new Judge("hexagon", example);
  return {
    ...judge.basics(),
    title: "Hexagon Perplexagon",
    lead: "Lay seven numbered hexagons, six round one, so that touching edges agree.",
    pieces: "Pieces",
    textHint: "The judge's format: the number of cases, then 42 numbers for each.",
    steps: [
      ["enter", "Enter"],
      ["lay", "Lay"],
    ],
    start: { picture: () => <Sample />, ways: [["Tap the pieces in", () => judge.store.load(IN_ORDER)]] },
    editor: () => (
      <EditorScreen judge={judge} title="Give each edge its number">
        <Editor judge={judge} />
      </EditorScreen>
    ),
    answer: () => (
      <AnswerScreen judge={judge}>
        <HexagonAnswer judge={judge} />
      </AnswerScreen>
    ),
  };
}
