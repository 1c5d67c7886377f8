// What the four parts share: an editor and a text, a search with a Stop, and its answer.

import { type Child, button, download, fill, fold, h, picture, preformatted, row, sentence } from "./dom";
import { Engine } from "./engine";
import type { Answer, Fault, Listeners, Request } from "./protocol";
import { Source } from "./source";

/** Milliseconds from the last key to the search. */
const SETTLING = 250;
const MOST_NOTES = 8;

export interface Description {
  name: string;
  title: string;
  lead: string;
  example: string;
  textHint: string;
}

export abstract class Part<Model extends { warnings: Fault[] }> {
  readonly name: string;
  readonly source: Source;
  readonly element: HTMLElement;
  protected model?: Model;
  protected readonly editor = h("section", { class: "card editor" });
  protected readonly controls = h("div", { class: "controls" });
  protected readonly result = h("div", { class: "result" });
  private readonly headline = h("p", { role: "status" });
  private readonly activity = h("div", { class: "activity", hidden: true });
  private readonly bar = h("progress", { "aria-label": "Progress" });
  private readonly progress = h("span");
  private readonly engine = new Engine();
  private timer?: number;
  private hasAnswer = false;

  constructor({ name, title, lead, example, textHint }: Description) {
    this.name = name;
    this.source = new Source(name, example, textHint, (isTyping) => this.onChange(isTyping));
    this.activity.append(
      this.bar,
      this.progress,
      button("Stop", () => this.stop(), { class: "stop" }),
    );
    const answer = h(
      "section",
      { class: "card answer", "aria-label": "Answer" },
      this.headline,
      this.activity,
      this.controls,
      this.result,
    );
    const heading = h(
      "div",
      { class: "heading" },
      h("div", {}, h("h2", {}, title), h("p", {}, lead)),
      this.source.tools,
    );
    const columns = h("div", { class: "columns" }, this.editor, answer, this.source.element);
    this.element = h("div", { id: name, class: "part" }, heading, this.source.notice, columns);
  }

  /** Starts the part's usual search on its text. */
  abstract refresh(): void;

  protected abstract showEditor(model: Model): void;

  /** Drops all that was derived from the text. */
  protected forget(): void {
    this.engine.stop();
    clearTimeout(this.timer);
    this.source.clearFaults();
    fill(this.result);
    this.hasAnswer = false;
    this.announce("Working…", null);
    this.setBusy(true);
  }

  protected search(request: Request, listeners: Listeners<Model>, text = this.source.text): void {
    this.forget();
    this.engine.start<Model>(request, text, {
      model: (model) => {
        this.model = model;
        this.editor.inert = false;
        model.warnings.forEach((warning) => this.source.blame(warning, "Warning"));
        this.showEditor(model);
      },
      progress: ({ text, fraction }) => {
        this.progress.textContent = text;
        if (fraction === null) this.bar.removeAttribute("value");
        else this.bar.value = fraction;
      },
      fault: (fault) => {
        // An editor that shows an older text would write that text back.
        this.editor.inert = true;
        this.source.blame(fault, "Error");
        this.refuse(fault);
      },
      done: () => this.setBusy(false),
      ...listeners,
    });
  }

  protected refuse(fault: Fault): void {
    this.announce("Something needs fixing", false);
    const help = (fault.help ?? []).map((line) => h("p", { class: "hint" }, sentence(line)));
    fill(this.result, h("p", {}, `${sentence(fault.message)}. `, this.source.pointer(fault)), ...help);
  }

  protected announce(headline: string, solved: boolean | null): void {
    this.headline.textContent = sentence(headline);
    this.headline.className = solved === null ? "open" : solved ? "good" : "bad";
  }

  /** The headline, then `body`, then the answer's notes, drawing and reasons. */
  protected present(answer: Answer, ...body: Child[]): void {
    const { headline, solved, notes, svg, explanation, json } = answer;
    this.hasAnswer = true;
    this.announce(headline, solved);
    const list = h("ul", {}, ...notes.map((note) => h("li", {}, note)));
    fill(
      this.result,
      ...body,
      notes.length > MOST_NOTES ? fold(`${notes.length} faults`, list) : notes.length > 0 && list,
      svg && picture(svg, `A drawing of the answer: ${headline}`),
      explanation && fold("Why", preformatted("Explanation", explanation)),
      json && fold("As JSON", preformatted("JSON", json)),
      svg && row(button("Download the drawing", () => download(`${this.name}.svg`, svg))),
    );
  }

  private onChange(isTyping: boolean): void {
    if (!isTyping) return this.refresh();
    this.forget();
    this.editor.inert = true;
    this.timer = setTimeout(() => this.refresh(), SETTLING);
  }

  private stop(): void {
    this.engine.stop();
    clearTimeout(this.timer);
    const known = this.hasAnswer ? this.headline.textContent : "No answer yet";
    this.announce(`${known} (stopped)`, null);
    this.setBusy(false);
    this.headline.tabIndex = -1;
    this.headline.focus();
  }

  private setBusy(isBusy: boolean): void {
    this.activity.hidden = !isBusy;
    this.element.dataset.busy = this.headline.ariaBusy = String(isBusy);
    this.progress.textContent = "";
    this.bar.removeAttribute("value");
  }
}
