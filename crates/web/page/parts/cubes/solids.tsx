// Cubes in three dimensions: turning into their poses, and through the 24 rotations.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Plan, Swatch } from "../../messages";
import { call } from "../../solvers";
import { Choice, Stepper, Switcher, Tick, sentence } from "../../widgets/controls";
import { fittingSize, painted } from "../../widgets/palette";
import { FACES } from "../../widgets/face-choices";

/** Where each face points, with x to the right, y down and z towards the viewer. */
const NORMALS = ["0,0,1", "1,0,0", "0,-1,0", "0,1,0", "-1,0,0", "0,0,-1"];
const UNTURNED = [0, 1, 2, 3, 4, 5];
const MOST_SHOWN = 12;

const SCENES = ["As entered", "Turned", "Repainted"];

const scene = signal("Turned");
const isFromBehind = signal(false);
const chosenCube = signal(0);
const chosenRotation = signal(0);

interface SolidProps {
  faces: Swatch[];
  /** Where each face goes. */
  places: number[];
  caption: string;
  marked?: boolean[];
  namesFaces?: boolean;
}

export function Solid({ faces, places, caption, marked, namesFaces }: SolidProps): VNode {
  // The axes go where the right, bottom and front faces go.
  const transform = `matrix3d(${[1, 3, 0].map((face) => `${NORMALS[places[face] ?? face]},0`).join()},0,0,0,1)`;
  return (
    <figure>
      <div class="view" aria-hidden="true">
        <div class={isFromBehind.value ? "camera behind" : "camera"}>
          <div class="solid" style={{ transform }}>
            {faces.map((swatch, at) => (
              <div class={`${FACES[at]}${marked?.[at] ? " marked" : ""}`} style={painted(swatch)}>
                <span style={{ fontSize: fittingSize(namesFaces ? "bottom" : swatch.name) }}>
                  {namesFaces ? FACES[at] : swatch.name}
                </span>
              </div>
            ))}
          </div>
        </div>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** The colour that each face of a cube must have. */
export function wanted({ target, turns }: Plan, cube: number): Swatch[] {
  return (turns[cube]?.places ?? []).flatMap((place) => target[place] ?? []);
}

function Behind(): VNode {
  return (
    <Tick
      label="Look from behind"
      value={isFromBehind.value}
      onChange={(isOn) => (isFromBehind.value = isOn)}
    />
  );
}

export function Poses({ cubes, plan }: { cubes: Swatch[][]; plan: Plan }): VNode {
  const solid = (faces: Swatch[], at: number): VNode => {
    const title = `Cube ${at + 1}`;
    if (scene.value === "As entered") return <Solid faces={faces} places={UNTURNED} caption={title} />;
    const after = wanted(plan, at);
    const isPainted = scene.value === "Repainted";
    const marked = faces.map(({ name }, face) => name !== after[face]?.name);
    const caption = `${title}: ${marked.filter(Boolean).length} ${isPainted ? "repainted" : "to repaint"}`;
    return (
      <Solid
        faces={isPainted ? after : faces}
        places={plan.turns[at]?.places ?? UNTURNED}
        caption={caption}
        marked={marked}
      />
    );
  };
  return (
    <>
      <Switcher
        label="Scene"
        options={SCENES.map((name) => [name, name])}
        value={scene.value}
        onChange={(name) => (scene.value = name)}
      />
      <div class="stage">{cubes.slice(0, MOST_SHOWN).map(solid)}</div>
      {cubes.length > MOST_SHOWN && <p class="hint">These are the first {MOST_SHOWN} cubes.</p>}
      <Behind />
    </>
  );
}

export function Rotations({ cubes }: { cubes: Swatch[][] }): VNode {
  const turns = useMemo(() => call("rotations", null).value ?? [], []);
  const cube = Math.min(chosenCube.value, cubes.length - 1);
  const at = chosenRotation.value;
  const faces = cubes[cube] ?? [];
  return (
    <>
      <p>
        Any of the 6 faces can go on top, and then any of the 4 round it can come to the front: 6 × 4 = 24.
      </p>
      <div class="row">
        <Choice
          label="Turn"
          options={cubes.map((_, at) => [at, `Cube ${at + 1}`])}
          value={cube}
          onChange={(at) => (chosenCube.value = at)}
        />
        <Stepper
          label="rotation"
          value={at}
          last={turns.length - 1}
          text={`${at + 1} of ${turns.length}`}
          onChange={(at) => (chosenRotation.value = at)}
        />
      </div>
      <div class="stage rotations">
        <Solid faces={faces} places={UNTURNED} caption="As entered" namesFaces />
        <Solid faces={faces} places={turns[at]?.places ?? UNTURNED} caption="Turned" namesFaces />
      </div>
      <p class="step" aria-live="polite">
        {sentence(turns[at]?.words ?? "")}.
      </p>
      <Behind />
    </>
  );
}
