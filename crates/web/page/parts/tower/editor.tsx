// The first step of Tower.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Enter } from "../../path/enter";
import type { Sheet } from "../../path/sheet";
import { call } from "../../solvers";
import { Button, Fold, NamesField, NumberField } from "../../widgets/controls";
import { swatchFor } from "../../widgets/palette";
import { Screen } from "../../widgets/screen";
import { BLANK } from "../cases";
import { Editor, isColourName } from "../cubes/editor";
import { Net } from "../cubes/net";
import { swatchesFor } from "../cubes/samples";
import { FACES_LINE, SIDES, type Tower } from "./state";

const USUAL_COLOURS = "red, green, blue, yellow";
const MOST_CUBES = 256;
const MOST_DESIGNED = 48;

/** Round the cube, and then its ends. */
const ENTRY_ORDER = [...SIDES, 2, 3];

export function sheetOf(tower: Tower): Sheet {
  const { store } = tower;
  const { rows } = tower.model.value;
  const { palette } = store.state;
  const titleOf = (cube: number): string => `Cube ${cube + 1}`;
  return {
    store,
    items: rows.map((names, cube) => ({
      title: titleOf(cube),
      noun: "cube",
      labels: names.map((name) => (name === BLANK ? null : name)),
      order: ENTRY_ORDER,
    })),
    chips: () => palette.map((swatch) => [{ label: swatch.name, edge: { swatch, lines: [swatch.name] } }]),
    draw: (cube, marks) => (
      <Net
        title={titleOf(cube)}
        faces={(rows[cube] ?? []).map((name) => swatchFor(palette, name))}
        marks={marks}
      />
    ),
    set: (piece, labels, state) =>
      tower.change(
        labels.map((label, side) => ({ Set: { piece, side, value: label ?? BLANK } })),
        state,
      ),
  };
}

export function Setup({ tower }: { tower: Tower }): VNode {
  const cubes = useSignal(4);
  const typed = useSignal("");
  const start = (): void => {
    const names = call("readWords", typed.value.trim() || USUAL_COLOURS).value ?? [];
    const text = `${FACES_LINE}\n${cubes.value}\n${`${Array<string>(6).fill(BLANK).join(" ")}\n`.repeat(cubes.value)}`;
    if (names.every(isColourName)) tower.store.load(text, { palette: swatchesFor(names) });
  };
  const actions = (
    <Button class="primary" onPress={start}>
      Enter the cubes
    </Button>
  );
  return (
    <Screen name="tower setup" title="What is on your table?" actions={actions}>
      <NumberField
        label="Cubes"
        value={cubes.value}
        range={[1, MOST_CUBES]}
        onChange={(count) => (cubes.value = count)}
      />
      <NamesField
        label="Name the colours, with commas between"
        example={USUAL_COLOURS}
        value={typed.value}
        onChange={(text) => (typed.value = text)}
      />
      <p class="hint">
        Put each cube on the table any way up. The page asks for its four sides, and then its top and bottom.
      </p>
    </Screen>
  );
}

function Designer({ tower, print }: { tower: Tower; print: () => void }): VNode {
  const cubes = useSignal(4);
  const design = (): void => {
    tower.order.value = { cubes: cubes.value, seed: Math.floor(Math.random() * 2 ** 32) };
  };
  return (
    <div class="row">
      <NumberField
        label="Cubes in a new set"
        value={cubes.value}
        range={[2, MOST_DESIGNED]}
        onChange={(count) => (cubes.value = count)}
      />
      <Button onPress={design}>Design a set</Button>
      <Button onPress={print}>Print the nets</Button>
    </div>
  );
}

export function TowerEditor({ tower, print }: { tower: Tower; print: () => void }): VNode {
  return (
    <Enter sheet={sheetOf(tower)}>
      <Fold title="All cubes, and their colours">
        <Editor file={tower} />
      </Fold>
      <Fold title="Design or print a set">
        <Designer tower={tower} print={print} />
      </Fold>
    </Enter>
  );
}
