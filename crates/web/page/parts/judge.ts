// A part whose text is a judge's file: many cases, of which one is open.

import { button, download, fill, fold, h, number, preformatted, row } from "../dom";
import { Part } from "../part";
import type { Answer, JudgeModel } from "../protocol";

export abstract class JudgePart<Value> extends Part<JudgeModel<Value>> {
  openCase = 0;
  protected abstract readonly job: "cubes" | "hexagon";
  private output = "";

  protected abstract write(cases: Value[][][]): string;

  protected abstract showAnswer(answer: Answer): void;

  refresh(): void {
    const show = (lines: string): void => {
      this.output += lines;
      const save = button("Download the output", () => download(`${this.name}.out`, this.output));
      const folder = fold("The judge's output", preformatted("Output", this.output), save);
      folder.open = (this.model?.cases.length ?? 0) > 1;
      fill(this.controls, folder);
    };
    this.search(
      { job: this.job, case: this.openCase },
      { answer: (answer) => this.showAnswer(answer), output: show },
    );
  }

  protected override forget(): void {
    super.forget();
    this.output = "";
    fill(this.controls);
  }

  /** Applies `change` to the open case. */
  protected edit(change: (pieces: Value[][]) => void): void {
    const model = this.model;
    if (!model) return;
    change(model.cases[model.open] ?? []);
    this.showEditor(model);
    this.source.set(this.write(model.cases));
  }

  protected casePicker({ cases, open }: JudgeModel<Value>): Node | false {
    const pick = (chosen: number): void => {
      this.openCase = chosen - 1;
      this.refresh();
    };
    return (
      cases.length > 1 &&
      row(
        number("Case", open + 1, [1, cases.length], pick),
        h("span", { class: "hint" }, `of ${cases.length}`),
      )
    );
  }
}
