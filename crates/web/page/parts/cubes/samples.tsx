// Cubes and colours for a start.

import type { VNode } from "preact";
import type { Puzzle, Swatch } from "../../messages";
import { call } from "../../solvers";
import { swatchFor } from "../../widgets/palette";
import { Solid } from "./solids";

const UNTURNED = [0, 1, 2, 3, 4, 5];

export function swatchesFor(names: string[]): Swatch[] {
  const palette: Swatch[] = [];
  for (const name of names)
    palette.push(call("colour", { name, palette, renames: null }).value ?? swatchFor([], name));
  return palette;
}

export function SampleCubes({ puzzle, text }: { puzzle: Puzzle; text: string }): VNode {
  const { rows = [], swatches = [] } =
    call("readCase", { puzzle, input: { text, palette: [], case: 0 } }).value ?? {};
  return (
    <div class="stage">
      {rows.slice(0, 3).map((cube, at) => (
        <Solid
          faces={cube.map((name) => swatchFor(swatches, name))}
          places={UNTURNED}
          caption={`Cube ${at + 1}`}
        />
      ))}
    </div>
  );
}
