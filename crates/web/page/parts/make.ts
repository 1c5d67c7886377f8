// Designing a puzzle, and printing any.

import { type Board, boardChoice, boardOf } from "../boards";
import { button, choice, download, field, fill, h, number, picture, row, tick } from "../dom";
import { recall, remember } from "../memory";
import { Part } from "../part";
import type { Answer, Fault, Puzzle, TilesModel } from "../protocol";
import example from "./make-example.txt";

/** Another part's puzzle. */
export type Lender = (puzzle: Puzzle) => { text: string; case: number };

const MOST_PAGES = 200;

const SUBJECTS: [string, string][] = [
  ["made", "This puzzle"],
  ["tiles", "The puzzle in Tiles"],
  ["hexagon", "The case in Hexagon"],
  ["cubes", "The cubes in Cubes"],
];

export class Make extends Part<TilesModel> {
  private readonly words = h("textarea", { rows: 2, autocapitalize: "off" });
  private board: Board = { outline: "3x3", sides: 4, cells: 9 };
  private halves = true;
  private framed = false;
  private subject = "made";
  private sideMm = Number(recall("side")) || 40;
  private lowInk = recall("low-ink") === "true";
  /** The text that the form was last set from. */
  private formText?: string;
  private pages: string[] = [];

  constructor(
    private readonly borrow: Lender,
    private readonly paper: HTMLElement,
  ) {
    super({
      name: "make",
      title: "Make a puzzle",
      lead: "Design a puzzle with exactly one solution from your own words or emoji.",
      example,
      textHint: "The puzzle as a file. Change it here, and the pages follow.",
    });
    this.showForm();
  }

  refresh(): void {
    const isOwn = this.subject === "made";
    const puzzle = isOwn ? "tiles" : (this.subject as Puzzle);
    const lent = isOwn ? { text: this.source.text, case: 0 } : this.borrow(puzzle);
    const fault = (fault: Fault): void => {
      if (isOwn && fault.position) this.source.blame(fault, "Error");
      this.editor.inert = false;
      this.refuse(isOwn ? fault : { ...fault, position: null });
    };
    const pages = (pages: string[]): void => {
      this.pages = pages;
      this.showPages({
        headline: "Looking for the answer key",
        solved: null,
        notes: [],
        svg: null,
        explanation: null,
        json: "",
        steps: [],
        offers: [],
      });
    };
    this.showControls();
    this.editor.inert = false;
    this.search(
      { job: "print", puzzle, case: lent.case, sideMm: this.sideMm, lowInk: this.lowInk },
      { pages, fault, answer: (answer) => this.showPages(answer), ...(isOwn ? {} : { model: undefined }) },
      lent.text,
    );
  }

  protected override forget(): void {
    super.forget();
    fill(this.paper);
  }

  protected showEditor(model: TilesModel): void {
    if (this.formText === this.source.text) return;
    this.formText = this.source.text;
    const tails = new Set(model.pairs.map(([, tail]) => tail));
    const names = model.swatches
      .map(({ name }) => name)
      .filter((name) => name !== model.border && !tails.has(name));
    [this.board, this.halves, this.framed] = [boardOf(model), tails.size > 0, model.border !== null];
    this.words.value = names.map((name) => name.replace(/ (head|tail)$/, "")).join(", ");
    this.showForm();
  }

  private showForm(): void {
    fill(
      this.editor,
      h("h3", {}, "Your puzzle"),
      field("Words or emoji, with commas between", this.words),
      row(boardChoice(this.board, (board) => (this.board = board))),
      tick("Each word has a head and a tail", this.halves, (isOn) => (this.halves = isOn)),
      tick("A plain rim, which makes it easier", this.framed, (isOn) => (this.framed = isOn)),
      row(button("Design a new one", () => this.design(), { class: "primary" })),
      h("p", { class: "hint" }, "Larger boards need more words. Fewer words make a harder puzzle."),
    );
  }

  private design(): void {
    const typed = this.words.value;
    const words = typed
      .split(/[,\n]/.test(typed.trim()) ? /[,\n]/ : /\s/)
      .map((word) => word.trim())
      .filter(Boolean);
    const { board, halves, framed } = this;
    const seed = Math.floor(Math.random() * 2 ** 32);
    const text = (text: string): void => {
      [this.subject, this.formText] = ["made", text];
      this.source.set(text);
    };
    this.search(
      { job: "design", board: board.outline, sides: board.sides, words, halves, framed, seed },
      { text, fault: (fault) => this.refuse(fault) },
    );
  }

  private showControls(): void {
    const change = (change: () => void): void => {
      change();
      remember("side", String(this.sideMm));
      remember("low-ink", String(this.lowInk));
      this.refresh();
    };
    fill(
      this.controls,
      row(
        choice("What to print", SUBJECTS, this.subject, (subject) => change(() => (this.subject = subject))),
        number("Side in mm", this.sideMm, [10, 170], (side) => change(() => (this.sideMm = side))),
      ),
      tick("Low ink", this.lowInk, (isOn) => change(() => (this.lowInk = isOn))),
    );
  }

  private showPages(answer: Answer): void {
    if (this.pages.length > MOST_PAGES) {
      return this.refuse({
        message: `that takes ${this.pages.length} pages, and at most ${MOST_PAGES} can be printed`,
      });
    }
    const sheets = [...this.pages, ...(answer.svg ? [answer.svg] : [])];
    const title = (index: number): string => (index < this.pages.length ? `Page ${index + 1}` : "Answer key");
    const preview = (sheet: string, index: number): Node =>
      h(
        "figure",
        {},
        picture(sheet, title(index)),
        button(`Download ${title(index).toLowerCase()}`, () => download(`${title(index)}.svg`, sheet), {
          class: "link",
        }),
      );
    fill(this.paper, ...sheets.map((sheet, index) => picture(sheet, title(index))));
    this.present(
      { ...answer, svg: null },
      row(
        button("Print", () => print(), { class: "primary" }),
        h("span", { class: "hint" }, "Print at 100%, on A4 or US Letter."),
      ),
      h("div", { class: "previews" }, ...sheets.map(preview)),
    );
  }
}
