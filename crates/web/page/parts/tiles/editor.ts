// Entering cards by tapping their edges.

import { type Board, boardChoice, boardOf } from "../../boards";
import { type Child, button, choice, fill, fold, h, row, stepper, tick } from "../../dom";
import type { Rule, TilesModel } from "../../protocol";
import type { Source } from "../../source";
import { namer, palette, swatchFor } from "../../widgets/palette";
import { piece } from "../../widgets/piece";
import { BLANK, mate, withRules, write } from "./file";

const CARDS_AT_ONCE = 36;

const MATCHES: [string, string][] = [
  ["same", "Equal labels"],
  ["halves", "Halves, like head and tail"],
  ["case", "A and a"],
  ["sign", "1 and -1"],
];
const SIDE_ORDERS = [
  "clockwise",
  "top,left,bottom,right",
  "top,bottom,left,right",
  "left,top,right,bottom",
];

export class TilesEditor {
  private brush = "";
  private page = 0;
  private hasHalves = true;
  private model?: TilesModel;
  private readonly rules = h("div", { class: "row" });
  private readonly rulesFold = fold("Rules", this.rules);
  private readonly namer = namer("Another picture", (name) => this.addPicture(name));

  constructor(
    private readonly element: HTMLElement,
    private readonly source: Source,
  ) {}

  show(model: TilesModel): void {
    this.model = model;
    const names = model.swatches.map(({ name }) => name).filter((name) => name !== BLANK);
    const swatches = [...new Set(names.flatMap((name) => [name, mate(model, name)]))].map((name) =>
      swatchFor(model.swatches, name),
    );
    if (!swatches.some(({ name }) => name === this.brush)) this.brush = swatches[0]?.name ?? BLANK;
    const pages = Math.ceil(model.pieces.length / CARDS_AT_ONCE);
    this.page = Math.min(this.page, pages - 1);
    const first = this.page * CARDS_AT_ONCE;
    const card = (edges: string[], index: number): Node =>
      piece(
        `Piece ${model.names[index] ?? index}`,
        edges.map((name) => swatchFor(swatches, name)),
        (side) => this.tap(index, side),
      );
    const again = (change: () => void): void => {
      change();
      this.show(model);
    };
    const focused = document.activeElement?.getAttribute("data-key");
    const wasInRules = this.rules.contains(document.activeElement);
    fill(this.rules, ...this.ruleControls(model));
    fill(
      this.element,
      h("h3", {}, "The cards"),
      this.guesses(model),
      row(
        boardChoice(boardOf(model), (board) => this.resize(board)),
        button("Start afresh", () => this.clear()),
      ),
      this.rulesFold,
      row(
        this.namer,
        tick("with a head and a tail", this.hasHalves, (isOn) => (this.hasHalves = isOn)),
      ),
      h(
        "p",
        { class: "hint" },
        swatches.length
          ? "Choose a picture, then tap the edges that show it. Tap again for its other half."
          : "First name each picture on your cards.",
      ),
      palette("Pictures", swatches, this.brush, (name) => again(() => (this.brush = name))),
      h(
        "div",
        { class: "pieces" },
        ...model.pieces.slice(first, first + CARDS_AT_ONCE).map((edges, at) => card(edges, first + at)),
      ),
      pages > 1 &&
        stepper("cards", `Cards ${this.page + 1} of ${pages}`, [this.page > 0, this.page + 1 < pages], (by) =>
          again(() => (this.page += by)),
        ),
    );
    if (wasInRules) this.rules.querySelector<HTMLElement>(`[data-key="${focused}"]`)?.focus();
  }

  state(...rules: Rule[]): void {
    this.source.set(withRules(this.source.text, rules));
  }

  private guesses({ assumed, rivals }: TilesModel): Child {
    if (!assumed.length) return null;
    const rules = assumed.flatMap(({ rule }) => (rule ? [rule] : []));
    const words = `${assumed.map(({ text }) => text.replaceAll("`", "")).join("; ")}.`;
    if (!rules.length && !rivals.length) return h("p", { class: "hint" }, `Assumed: ${words}`);
    const open = (): void => {
      this.rulesFold.open = true;
      this.rules.querySelector("select")?.focus();
    };
    return h(
      "div",
      { class: "assumed" },
      h("p", {}, h("strong", {}, "Assumed: "), words),
      row(
        rules.length > 0 && button("That is right", () => this.state(...rules)),
        button("Change it", open),
        ...rivals.map(({ text, rule }) => rule && button(`Rather ${text}`, () => this.state(rule))),
      ),
    );
  }

  private ruleControls(model: TilesModel): Child[] {
    const stated = (text: string, key: string): string =>
      new RegExp(`^${key}: (.*)`, "m").exec(text)?.[1] ?? "";
    const rims = model.swatches.map(({ name }): [string, string] => [name, `Only ${name}`]);
    const guessed = model.assumed.find(({ rule }) => rule?.[0] === "sides")?.rule?.[1];
    const order = guessed ?? (stated(this.source.text, "sides") || "clockwise");
    const orders = [...new Set([...SIDE_ORDERS, order])].map((sides): [string, string] => [
      sides,
      sides.replaceAll(",", ", "),
    ]);
    const listed: [string, string][] = model.pairs.length
      ? [["same", "The listed pairs, or equal labels"], ...MATCHES.slice(1)]
      : MATCHES;
    const matching = stated(model.file, "match") || "same";
    return [
      choice("What fits", matching === "same" ? listed : MATCHES, matching, (rule) =>
        this.state(["match", rule]),
      ),
      choice("On the rim", [["none", "Anything"], ...rims], model.border ?? "none", (label) =>
        this.state(["border", label]),
      ),
      boardOf(model).sides === 4 &&
        choice("The text lists sides as", orders, order, (sides) => this.state(["sides", sides])),
      tick("Cards may turn", model.turn, (isOn) => this.state(["no-turn", isOn ? "no" : "yes"])),
      tick("Cards may flip over", model.flip, (isOn) => this.state(["flip", isOn ? "yes" : "no"])),
    ];
  }

  private edit(change: (model: TilesModel) => void): void {
    if (!this.model) return;
    change(this.model);
    this.show(this.model);
    this.source.set(write(this.model));
  }

  private tap(index: number, side: number): void {
    this.edit((model) => {
      const edges = model.pieces[index] ?? [];
      edges[side] = edges[side] === this.brush ? mate(model, this.brush) : this.brush;
    });
  }

  private addPicture(name: string): void {
    const pair: [string, string] = this.hasHalves ? [`${name} head`, `${name} tail`] : [name, name];
    this.edit((model) => {
      this.brush = pair[0];
      if (model.swatches.some((swatch) => pair.includes(swatch.name))) return;
      model.pairs.push(pair);
      model.swatches.push(...[...new Set(pair)].map((label) => swatchFor([], label)));
    });
  }

  /** Keeps the cards that still fit. Hints belong to the old board. */
  private resize({ outline, sides, cells }: Board): void {
    this.edit((model) => {
      const kept = model.pieces.filter((edges) => edges.length === sides);
      model.pieces = Array.from(
        { length: cells },
        (_, index) => kept[index] ?? Array<string>(sides).fill(BLANK),
      );
      Object.assign(model, {
        board: outline,
        file: "",
        names: model.names.length === cells ? model.names : [],
      });
    });
  }

  private clear(): void {
    this.edit((model) => {
      model.pieces.forEach((edges) => edges.fill(BLANK));
      Object.assign(model, {
        file: model.file.replace(/^hint: .*/gm, ""),
        names: [],
        swatches: [],
        pairs: [],
        border: null,
      });
    });
  }
}
