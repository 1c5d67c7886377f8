// The cubes in three dimensions, turning into their poses.

import { choice, fill, h, row, stepper, switcher, tick } from "../dom";
import type { Swatch } from "../protocol";
import { paint, swatchFor } from "./palette";

export const FACES = ["front", "right", "top", "bottom", "left", "back"];

/** Where each face points, with x to the right, y down and z towards the viewer. */
const NORMALS = ["0,0,1", "1,0,0", "0,-1,0", "0,1,0", "-1,0,0", "0,0,-1"];
const UNTURNED = [0, 1, 2, 3, 4, 5];
const MOST_SHOWN = 12;

/** The part of the command's JSON that is acted out here. */
export interface Plan {
  target: string[];
  cubes: { rotation: number[] }[];
}

type Scene = "entered" | "turned" | "painted" | "rotations";

/** The axes go where the right, bottom and front faces go. */
function matrix(rotation: number[]): string {
  return `matrix3d(${[1, 3, 0].map((face) => `${NORMALS[rotation[face] ?? face]},0`).join()},0,0,0,1)`;
}

export class Stage {
  readonly element: HTMLElement;
  private readonly solids: HTMLElement[];
  private readonly captions: HTMLElement[];
  private readonly floor: HTMLElement;
  private readonly controls = h("div", { class: "stack" });
  private scene: Scene = "entered";
  private chosen = 0;
  private step = 0;

  constructor(
    private readonly cubes: string[][],
    private readonly plan: Plan,
    private readonly swatches: Swatch[],
    private readonly rotations: number[][],
  ) {
    this.solids = cubes
      .slice(0, MOST_SHOWN)
      .map(() => h("div", { class: "solid" }, ...FACES.map((side) => h("div", { class: side }))));
    this.captions = this.solids.map(() => h("figcaption"));
    const stand = (solid: HTMLElement, index: number): Node =>
      h(
        "figure",
        {},
        h("div", { class: "view", "aria-hidden": "true" }, h("div", { class: "camera" }, solid)),
        this.captions[index],
      );
    this.floor = h("div", { class: "stage" }, ...this.solids.map(stand));
    const rest =
      cubes.length > MOST_SHOWN &&
      h("p", { class: "hint" }, `The first ${MOST_SHOWN} of ${cubes.length} cubes.`);
    this.element = h("div", { class: "stack" }, this.floor, rest, this.controls);
    this.show();
    setTimeout(() => this.scene === "entered" && this.change(() => (this.scene = "turned")), 400);
  }

  private change(change: () => void): void {
    change();
    this.show();
  }

  private show(): void {
    this.solids.forEach((solid, index) => this.pose(solid, index));
    const scenes: [Scene, string][] = [
      ["entered", "As entered"],
      ["turned", "Turned"],
      ["painted", "Repainted"],
      ["rotations", "24 rotations"],
    ];
    const names = this.solids.map((_, index): [string, string] => [String(index), `Cube ${index + 1}`]);
    const count = this.rotations.length;
    fill(
      this.controls,
      switcher("Scene", scenes, this.scene, (scene) => this.change(() => (this.scene = scene))),
      this.scene === "rotations" &&
        row(
          choice("Turn", names, String(this.chosen), (index) =>
            this.change(() => (this.chosen = Number(index))),
          ),
          stepper("rotation", `Rotation ${this.step + 1} of ${count}`, [true, true], (by) =>
            this.change(() => (this.step = (this.step + by + count) % count)),
          ),
        ),
      tick("Look from behind", this.floor.classList.contains("behind"), (isOn) =>
        this.floor.classList.toggle("behind", isOn),
      ),
    );
  }

  private pose(solid: HTMLElement, index: number): void {
    const isStepped = this.scene === "rotations" && index === this.chosen;
    const best = this.scene === "entered" ? UNTURNED : this.plan.cubes[index]?.rotation;
    const rotation = (isStepped ? this.rotations[this.step] : best) ?? UNTURNED;
    solid.style.transform = matrix(rotation);
    let wrong = 0;
    solid.querySelectorAll("div").forEach((face, at) => {
      const [own, wanted] = [this.cubes[index]?.[at] ?? "", this.plan.target[rotation[at] ?? at] ?? ""];
      const name = this.scene === "painted" ? wanted : own;
      const isMarked = own !== wanted && this.scene !== "entered";
      wrong += Number(isMarked);
      face.classList.toggle("marked", isMarked);
      paint(face, swatchFor(this.swatches, name)).textContent = name;
    });
    const verb = this.scene === "painted" ? "repainted" : "to repaint";
    this.captions[index]?.replaceChildren(
      `Cube ${index + 1}${this.scene === "entered" ? "" : `: ${wrong} ${verb}`}`,
    );
  }
}
