// Edge-matching puzzles.

import example from "../../../../../fixtures/tiles/heads-and-tails.txt";
import { button, fill, h, row, stepper, switcher, tick } from "../../dom";
import { recall, remember } from "../../memory";
import { Part } from "../../part";
import type { Answer, Rule, Task, TilesModel } from "../../protocol";
import { BoardView } from "./board";
import { TilesEditor } from "./editor";

const TASKS: [Task, string][] = [
  ["solve", "Solve"],
  ["list", "Step through"],
  ["count", "Count"],
  ["best", "Best board"],
];

export class Tiles extends Part<TilesModel> {
  private readonly cards = new TilesEditor(this.editor, this.source);
  private readonly board = new BoardView();
  private readonly pager = h("div");
  private task: Task = "open";
  private isHinting = recall("hints") === "true";
  private shown?: Answer;
  private solutions: Answer[] = [];
  private index = 0;
  private isAll = false;

  constructor() {
    super({
      name: "tiles",
      title: "Edge-matching puzzles",
      lead: "Enter the cards on your table, and see where each one goes.",
      example,
      textHint:
        "A card to a line, its edges clockwise from the top. Paste from a spreadsheet or a program, or drop a file.",
    });
  }

  refresh(): void {
    this.run("open");
  }

  protected showEditor(model: TilesModel): void {
    this.cards.show(model);
  }

  protected override forget(): void {
    super.forget();
    this.board.clear();
    fill(this.pager);
    [this.shown, this.solutions, this.index, this.isAll] = [undefined, [], 0, false];
  }

  private run(task: Task): void {
    this.task = task;
    this.showControls();
    this.search(
      { job: "tiles", task },
      {
        answer: (answer) => this.showAnswer(answer),
        solution: (solution) => {
          if (this.solutions.push(solution) === 1) this.showAnswer(solution);
          this.showPager();
        },
        exhausted: (isAll) => {
          this.isAll = isAll;
          this.showPager();
        },
      },
    );
  }

  private showControls(): void {
    const hint = (isOn: boolean): void => {
      this.isHinting = isOn;
      remember("hints", String(isOn));
      if (this.shown) this.showAnswer(this.shown);
    };
    const task = this.task === "open" ? "solve" : this.task;
    fill(
      this.controls,
      switcher("Search", TASKS, task, (task) => this.run(task)),
      tick("One card at a time", this.isHinting, hint),
      this.pager,
    );
  }

  private showPager(): void {
    if (this.task !== "list") return;
    const count = this.solutions.length;
    const text = `Solution ${this.index + 1} of ${this.isAll ? "" : "at least "}${count}`;
    const step = (by: number): void => {
      this.index += by;
      const solution = this.solutions[this.index];
      if (solution) this.showAnswer(solution);
      this.showPager();
    };
    fill(this.pager, stepper("solution", text, [this.index > 0, this.index + 1 < count], step));
  }

  private showAnswer(answer: Answer): void {
    this.shown = answer;
    const hasBoard = answer.steps.length > 0;
    if (hasBoard) this.board.show(this.source.text, answer, this.isHinting ? 0 : null);
    const offer = (rules: Rule[]): Node =>
      button(rules.map((rule) => rule.join(": ")).join(", "), () => this.cards.state(...rules));
    this.present(
      answer,
      hasBoard && this.board.element,
      answer.offers.length > 0 && row("There is one with", ...answer.offers.map(offer)),
    );
  }
}
