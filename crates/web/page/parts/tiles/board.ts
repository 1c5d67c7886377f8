// A laid board, whole or one card at a time.

import { button, download, fill, fold, h, picture, row, sentence, stepper } from "../../dom";
import { Engine } from "../../engine";
import type { Answer } from "../../protocol";

export class BoardView {
  readonly element = h("div", { class: "stack" });
  private readonly frame = h("div", { class: "stack frame" });
  private readonly engine = new Engine();

  clear(): void {
    this.engine.stop();
    fill(this.frame);
    fill(this.element);
  }

  /** Shows the first `laid` cards as hints, or all of them if that is null. */
  show(text: string, answer: Answer, laid: number | null): void {
    const { steps, json, headline } = answer;
    const count = laid ?? steps.length;
    const draw = (drawing: string): void =>
      fill(
        this.frame,
        picture(
          drawing,
          laid === null ? `The board: ${headline}` : `The board, ${count} of ${steps.length} laid`,
        ),
        row(button("Download the drawing", () => download("tiles.svg", drawing))),
      );
    this.engine.start({ job: "draw", layout: json, laid: count }, text, { picture: draw });
    const how = h(
      "p",
      { class: "hint" },
      "Hold each card as the editor shows it. Rows and columns count from 0.",
    );
    if (laid === null) {
      const list = fold(
        "Where each card goes",
        how,
        h("ol", {}, ...steps.map((step) => h("li", {}, sentence(step)))),
      );
      list.open = steps.length <= 16;
      return fill(this.element, this.frame, list);
    }
    fill(
      this.element,
      stepper("card", `${laid} of ${steps.length} laid`, [laid > 0, laid < steps.length], (by) =>
        this.show(text, answer, laid + by),
      ),
      h(
        "p",
        { class: "step", "aria-live": "polite" },
        sentence(steps[laid - 1] ?? "ask for the first card when you are ready."),
      ),
      this.frame,
      how,
    );
  }
}
