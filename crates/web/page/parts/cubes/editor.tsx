// Painting cubes.

import type { VNode } from "preact";
import type { Change, Swatch } from "../../messages";
import { ifGranted, say } from "../../notice";
import { call } from "../../solvers";
import { Button, counted } from "../../widgets/controls";
import { EditorHint } from "../../widgets/faults";
import { Namer, Palette, swatchFor } from "../../widgets/palette";
import { BLANK, CasePicker, type Cases } from "../cases";
import { FACES } from "../../widgets/face-choices";
import { Net } from "./net";

/** Whether a text could hold the name. If not, that is said. */
export function isColourName(name: string): boolean {
  const input = { text: "1\n1 2 3 4 5 6\n0\n", palette: [], case: 0 };
  const changes = FACES.map((_, side) => ({ Set: { piece: 0, side, value: name } }));
  const isName = name !== BLANK && !call("editCase", { puzzle: "cubes", input, changes }).fault;
  if (!isName) say(`A colour cannot be called \`${name}\`: the text would not read it as a name.`);
  return isName;
}

/** Goes on with the swatch of a new colour, unless the text could not hold its name. */
function withColour(file: Cases, name: string, renames: Swatch | null, then: (swatch: Swatch) => void): void {
  const { palette } = file.store.state;
  const known = palette.find(
    (swatch) => swatch !== renames && swatch.name.toLowerCase() === name.toLowerCase(),
  );
  if (known)
    return renames
      ? say(`There is a colour \`${known.name}\` already.`)
      : file.store.adjust({ brush: known.name });
  if (!isColourName(name)) return;
  ifGranted(call("colour", { name, palette: palette.filter((swatch) => swatch !== renames), renames }), then);
}

export function Editor({ file }: { file: Cases }): VNode {
  const { store } = file;
  const { rows, pieces, cases } = file.model.value;
  const { palette, brush, gaps } = store.state;
  const chosen = palette.find(({ name }) => name === brush) ?? null;
  const repaints = (value: string): Change[] =>
    rows.flatMap((cube, piece) =>
      cube.flatMap((name, side) => (name === brush ? { Set: { piece, side, value } } : [])),
    );
  const add = (name: string): void =>
    withColour(file, name, null, (swatch) => store.edit({ palette: [...palette, swatch], brush: name }));
  const rename = (name: string): void => {
    if (pieces > rows.length) return say("Rename it in the text, which has more cubes than are shown here.");
    withColour(file, name, chosen, (swatch) =>
      file.change(repaints(name), {
        palette: palette.map((old) => (old === chosen ? swatch : old)),
        brush: name,
      }),
    );
  };
  const remove = (): void => {
    if (repaints("").length) say("That colour is on a cube. Paint over it first.");
    else store.edit({ palette: palette.filter((swatch) => swatch !== chosen), brush: null });
  };
  const paint = (change: (value: string) => Change): void =>
    brush === null ? say("First choose a colour.") : file.change([change(brush)]);

  const places: (number | null)[] = [...rows.keys()];
  for (const place of gaps.places) places.splice(place, 0, null);
  const addCube = (): void => {
    paint((value) => ({ Add: { values: FACES.map(() => (file.puzzle === "tower" ? BLANK : value)) } }));
    requestAnimationFrame(() =>
      document.querySelector(".editor .nets > :last-child")?.scrollIntoView({ block: "nearest" }),
    );
  };
  const net = (piece: number | null, place: number): VNode => {
    const title = piece === null ? "Removed" : `Cube ${piece + 1}`;
    const faces = piece === null ? [] : (rows[piece] ?? []).map((name) => swatchFor(palette, name));
    const removeCube = (piece: number): void =>
      file.change([{ Remove: { piece } }], {
        gaps: { places: [...gaps.places, place].sort((a, b) => a - b), pieces: pieces - 1 },
      });
    return (
      <Net
        title={title}
        faces={faces}
        marks={{ onTap: (side) => piece !== null && paint((value) => ({ Set: { piece, side, value } })) }}
      >
        <Button
          class="link remove"
          label={`Remove ${title}`}
          isOff={piece === null || pieces < 2}
          onPress={() => piece !== null && removeCube(piece)}
        >
          Remove
        </Button>
      </Net>
    );
  };
  return (
    <>
      <CasePicker file={file} />
      <EditorHint store={store}>
        Choose a colour, then tap the faces to paint. Each cube is shown unfolded.
      </EditorHint>
      <Palette
        label="Colours"
        chips={palette.map((swatch) => ({ swatch, brush: swatch.name }))}
        brush={brush}
        onChoose={(brush) => store.adjust({ brush })}
      />
      <div class="nets">{places.map(net)}</div>
      {pieces > rows.length && <p class="hint">The text has {counted(pieces - rows.length, "more cube")}.</p>}
      <div class="row">
        <Button onPress={addCube}>Add a cube</Button>
      </div>
      <Namer
        label="Another colour"
        reach={cases > 1 ? "in this case only" : "on all cubes"}
        chosen={brush}
        onAdd={add}
        onRename={rename}
        onRemove={remove}
      />
    </>
  );
}
