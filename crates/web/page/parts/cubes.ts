// Colored Cubes.

import { button, download, fill, fold, h, picture, row } from "../dom";
import type { Answer, JudgeModel, Swatch } from "../protocol";
import { lines, spell } from "../spelling";
import { namer, paint, palette, swatchFor } from "../widgets/palette";
import { FACES, type Plan, Stage } from "../widgets/stage";
import { JudgePart } from "./judge";

const MOST_EDITED = 48;

const example = lines(
  "3",
  "red gold skyblue green orchid white",
  "gold white skyblue green red navy",
  "green gold red white orchid red",
  "0",
);

export class Cubes extends JudgePart<string> {
  protected readonly job = "cubes";
  private chosen?: string;
  private readonly namer = namer("Another colour", (name) => this.choose(name));

  constructor() {
    super({
      name: "cubes",
      title: "Colored Cubes",
      lead: "Repaint the fewest faces so that all the cubes are alike, however they are turned.",
      example,
      textHint:
        "The judge's format: the number of cubes, then for each its front, right, top, bottom, left and back. 0 ends the file.",
    });
  }

  private get brush(): string {
    return this.chosen ?? this.model?.extra.swatches[0]?.name ?? "";
  }

  protected write(cases: string[][][]): string {
    const one = (cubes: string[][]): string =>
      [cubes.length, ...cubes.map((cube) => cube.map(spell).join(" "))].join("\n");
    return lines(cases.map(one).join("\n"), "0");
  }

  protected showEditor(model: JudgeModel<string>): void {
    const [cubes, known] = [model.cases[model.open] ?? [], model.extra.swatches];
    const brush = swatchFor(known, this.brush);
    const add = (): void => this.edit((cubes) => cubes.push(FACES.map(() => this.brush)));
    fill(
      this.editor,
      h("h3", {}, "The cubes, unfolded"),
      h("p", { class: "hint" }, "Choose a colour, then tap the faces to paint."),
      this.casePicker(model),
      palette("Colours", known.includes(brush) ? known : [brush, ...known], this.brush, (name) =>
        this.choose(name),
      ),
      h(
        "div",
        { class: "nets" },
        ...cubes.slice(0, MOST_EDITED).map((cube, index) => this.net(cube, index, known, cubes.length)),
      ),
      cubes.length > MOST_EDITED &&
        h("p", { class: "hint" }, `The other ${cubes.length - MOST_EDITED} are in the text.`),
      row(button("Add a cube", add), this.namer),
    );
  }

  protected showAnswer(answer: Answer): void {
    if (!this.model) return;
    const { cases, open, extra } = this.model;
    const stage = new Stage(
      cases[open] ?? [],
      JSON.parse(answer.json) as Plan,
      extra.swatches,
      extra.rotations ?? [],
    );
    const nets = answer.svg ?? "";
    const save = button("Download the drawing", () => download("cubes.svg", nets));
    this.present(
      { ...answer, svg: null },
      stage.element,
      fold("The plan, unfolded", picture(nets, "Each cube before and after"), save),
    );
  }

  private choose(name: string): void {
    this.chosen = name;
    if (this.model) this.showEditor(this.model);
  }

  private net(cube: string[], index: number, swatches: Swatch[], count: number): HTMLElement {
    const title = `Cube ${index + 1}`;
    const face = (side: string, at: number): Node => {
      const name = cube[at] ?? "";
      const attributes = {
        class: side,
        "aria-label": `${title}, ${side}: ${name}`,
        "data-key": title + side,
      };
      const repaint = (): void => this.edit((cubes) => cubes[index]?.splice(at, 1, this.brush));
      return paint(button(name, repaint, attributes), swatchFor(swatches, name));
    };
    const remove = button("Remove", () => this.edit((cubes) => cubes.splice(index, 1)), {
      class: "link remove",
      "aria-label": `Remove ${title}`,
    });
    return h(
      "div",
      { class: "net", role: "group", "aria-label": title },
      h("b", {}, title),
      ...FACES.map(face),
      count > 1 && remove,
    );
  }
}
