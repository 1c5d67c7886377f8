// A part's text: the one truth about its puzzle, with its history, its files and its faults.

import { button, download, fill, h, sentence } from "./dom";
import { Engine } from "./engine";
import { MOST_FILE_BYTES, MOST_LINK_LENGTH, linkTo, recall, remember } from "./memory";
import type { Fault } from "./protocol";

const MOST_UNDOS = 100;
/** Keys struck within this many milliseconds are one edit. */
const TYPING_PAUSE = 700;
const TOO_LARGE = `This page takes files of up to ${MOST_FILE_BYTES / 1e6} MB. The rotamatch command takes larger ones.`;

export class Source {
  text: string;
  readonly tools = h("div", { class: "row tools" });
  readonly notice = h("div", { class: "notice", role: "alert" });
  readonly element: HTMLElement;
  private readonly box: HTMLTextAreaElement;
  private readonly faults = h("div", { class: "faults" });
  private readonly picker = h("input", { type: "file", hidden: true });
  private readonly decoder = new Engine();
  private readonly past: string[] = [];
  private readonly future: string[] = [];
  private lastKey = 0;

  constructor(
    private readonly name: string,
    private readonly example: string,
    hint: string,
    private readonly changed: (isTyping: boolean) => void,
  ) {
    this.text = recall(name) ?? example;
    this.box = h("textarea", {
      id: `${name}-text`,
      rows: 9,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    });
    this.box.value = this.text;
    this.box.oninput = () => this.set(this.box.value, true);
    this.picker.onchange = () => {
      this.open(this.picker.files?.[0]);
      this.picker.value = "";
    };
    const title = h("h3", {}, h("label", { for: this.box.id }, "As text"));
    this.element = h(
      "section",
      { class: "card source" },
      title,
      h("p", { class: "hint" }, hint),
      this.box,
      this.faults,
      this.picker,
    );
    this.showTools();
  }

  set(text: string, isTyping = false): void {
    if (text.length > MOST_FILE_BYTES) {
      this.box.value = this.text;
      return this.say(TOO_LARGE);
    }
    if (text !== this.text) {
      if (!isTyping || Date.now() - this.lastKey > TYPING_PAUSE) this.past.push(this.text);
      this.past.splice(0, this.past.length - MOST_UNDOS);
      this.future.length = 0;
    }
    this.lastKey = isTyping ? Date.now() : 0;
    this.adopt(text, isTyping);
  }

  /** Undoes an edit, or redoes one. */
  travel(isForward: boolean): void {
    const [from, to] = isForward ? [this.future, this.past] : [this.past, this.future];
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.lastKey = 0;
    this.adopt(text, false);
  }

  open(file: File | undefined): void {
    if (!file) return;
    if (file.size > MOST_FILE_BYTES) return this.say(TOO_LARGE);
    const decode = (bytes: ArrayBuffer): void =>
      this.decoder.start({ job: "decode", most: MOST_FILE_BYTES }, new Uint8Array(bytes), {
        text: (text) => this.set(text),
        fault: ({ message }) => this.say(sentence(message)),
      });
    file.arrayBuffer().then(decode, () => this.say("That file cannot be read."));
  }

  say(message: string, extra?: Node): void {
    fill(this.notice, message, extra);
  }

  /** Lists a fault under the box, with a way to its place. */
  blame(fault: Fault, kind: "Error" | "Warning"): void {
    if (kind === "Error") this.box.setAttribute("aria-invalid", "true");
    const words = [fault.message, ...(fault.help ?? [])].join("; ");
    this.faults.append(
      h("p", { class: kind.toLowerCase() }, h("strong", {}, `${kind}: `), words, " ", this.pointer(fault)),
    );
  }

  pointer({ position }: Fault): Node | null {
    if (!position) return null;
    const [line, column] = position;
    const select = (): void => {
      const lines = this.box.value.split("\n");
      const characters = [...(lines[line - 1] ?? "")];
      const above = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      const start = above + characters.slice(0, column - 1).join("").length;
      const word = /^[^\s,]*/.exec(characters.slice(column - 1).join(""))?.[0] ?? "";
      this.box.focus();
      this.box.setSelectionRange(start, start + word.length);
      this.box.scrollTop = (this.box.scrollHeight * (line - 3)) / lines.length;
    };
    return button(`Show line ${line}, column ${column}`, select, { class: "link" });
  }

  clearFaults(): void {
    this.box.removeAttribute("aria-invalid");
    fill(this.faults);
  }

  private adopt(text: string, isTyping: boolean): void {
    this.decoder.stop();
    this.text = text;
    if (!isTyping) this.box.value = text;
    this.say(
      remember(this.name, text)
        ? ""
        : "This browser keeps nothing over a reload: download the puzzle to keep it.",
    );
    this.showTools();
    this.changed(isTyping);
  }

  private share(): void {
    const link = linkTo(this.name, this.text);
    if (link.length > MOST_LINK_LENGTH)
      return this.say("This puzzle is too large for a link: download it instead.");
    const show = (message: string): void =>
      this.say(message, h("input", { readonly: true, value: link, "aria-label": "Link" }));
    const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
    copy().then(
      () => show("The link is copied."),
      () => show("Copy this link:"),
    );
  }

  private showTools(): void {
    fill(
      this.tools,
      button("Undo", () => this.travel(false), { "aria-disabled": String(!this.past.length) }),
      button("Redo", () => this.travel(true), { "aria-disabled": String(!this.future.length) }),
      button("Example", () => this.set(this.example)),
      button("Open", () => this.picker.click()),
      button("Download", () => download(`${this.name}.txt`, this.text)),
      button("Link", () => this.share()),
    );
  }
}
