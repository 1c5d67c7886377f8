// Hexagon Perplexagon.

import example from "../../../../fixtures/hexagon/several-solutions.txt";
import { fill, h } from "../dom";
import type { Answer, JudgeModel } from "../protocol";
import { lines } from "../spelling";
import { palette, swatchFor } from "../widgets/palette";
import { piece } from "../widgets/piece";
import { JudgePart } from "./judge";

export class Hexagon extends JudgePart<number> {
  protected readonly job = "hexagon";
  private brush = "1";

  constructor() {
    super({
      name: "hexagon",
      title: "Hexagon Perplexagon",
      lead: "Lay seven numbered hexagons, six round one, so that touching edges agree.",
      example,
      textHint: "The judge's format: the number of cases, then 42 numbers for each.",
    });
  }

  protected write(cases: number[][][]): string {
    return lines(String(cases.length), cases.map((pieces) => pieces.flat().join(" ")).join("\n"));
  }

  protected showEditor(model: JudgeModel<number>): void {
    const { swatches } = model.extra;
    const swap = (index: number, side: number): void =>
      this.edit((pieces) => {
        const [edges, value] = [pieces[index] ?? [], Number(this.brush)];
        pieces[index] = edges.with(edges.indexOf(value), edges[side] ?? value).with(side, value);
      });
    const one = (edges: number[], index: number): Node =>
      piece(
        `Piece ${index}`,
        edges.map((value) => swatchFor(swatches, String(value))),
        (side) => swap(index, side),
      );
    fill(
      this.editor,
      h("h3", {}, "The pieces"),
      h(
        "p",
        { class: "hint" },
        "Choose a number, then tap an edge. Each piece has each number once, so the two edges swap.",
      ),
      this.casePicker(model),
      palette("Numbers", swatches, this.brush, (name) => {
        this.brush = name;
        this.showEditor(model);
      }),
      h("div", { class: "pieces" }, ...(model.cases[model.open] ?? []).map(one)),
    );
  }

  protected showAnswer(answer: Answer): void {
    this.present(answer);
  }
}
