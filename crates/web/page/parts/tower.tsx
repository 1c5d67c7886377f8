// Instant Insanity.

import { type Signal, batch, effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import type { Swatch, Tower as Stack, Turn } from "../messages";
import { BAD_TEXT, type Part, statusOf } from "../part";
import { Search } from "../search";
import { call } from "../solvers";
import {
  Button,
  Exports,
  Fold,
  Notes,
  NumberField,
  Picture,
  Preformatted,
  Stepper,
  Tick,
  counted,
  sentence,
} from "../widgets/controls";
import { FACES } from "../widgets/face-choices";
import { FaultBox } from "../widgets/faults";
import { painted, swatchFor } from "../widgets/palette";
import { Cases } from "./cases";
import { Editor } from "./cubes/editor";
import { Solid } from "./cubes/solids";

const FACES_LINE = `faces: ${FACES.join(",")}`;

const EXAMPLE = `${FACES_LINE}
red red blue yellow red green
yellow green red blue green blue
green red red yellow blue yellow
red yellow green yellow blue green
`;

/** The long sides, in their order round the stack. */
const SIDES = [0, 1, 5, 4];
const DESIGNED_CUBES: [number, number] = [2, 48];

/** A text of version 1 needed no order of faces, and then meant that of Colored Cubes. */
function withFaces(text: string): string {
  const { fault } = call("readCase", { puzzle: "tower", input: { text, palette: [], case: 0 } });
  return fault?.lacksFaceOrder ? `${FACES_LINE}\n${text}` : text;
}

class Tower extends Cases {
  readonly isHinting = signal(false);
  readonly wantedCubes = signal(4);
  /** Hints and a count belong to the text for which they were asked. */
  readonly hints = signal({ text: "", count: 0 });
  readonly countedText = signal<string | null>(null);
  readonly order: Signal<{ cubes: number; seed: number } | null> = signal(null);
  readonly design = new Search(() => this.order.value && { designTower: this.order.value });
  readonly count = new Search(() =>
    this.isReady.value && this.countedText.value === this.input.value.text
      ? { countTower: this.input.value }
      : null,
  );

  constructor() {
    super("tower", EXAMPLE, withFaces);
    effect(() => {
      const { status, design } = this.design.result.value;
      if (status === "done" && design) untracked(() => this.adopt(design));
    });
  }

  private adopt(text: string): void {
    batch(() => {
      this.store.load(text);
      this.order.value = null;
    });
  }
}

/** The first `shown` cubes from all four sides. */
function Sides({ cubes, turns, shown }: { cubes: Swatch[][]; turns: Turn[]; shown: number }): VNode {
  const cell = (cube: number, side: number): VNode => {
    const swatch = cube < shown ? cubes[cube]?.[turns[cube]?.places.indexOf(side) ?? -1] : undefined;
    return <td style={swatch && painted(swatch)}>{swatch?.name ?? "?"}</td>;
  };
  return (
    <table class="sides" aria-label="The stack from its four sides">
      <tr>
        <th scope="col">Cube</th>
        {SIDES.map((side) => (
          <th scope="col">{FACES[side]}</th>
        ))}
      </tr>
      {turns.map((_, cube) => (
        <tr>
          <th scope="row">{cube + 1}</th>
          {SIDES.map((side) => cell(cube, side))}
        </tr>
      ))}
    </table>
  );
}

function Solution({ tower, turns }: { tower: Tower; turns: Turn[] }): VNode {
  const [{ rows, pieces }, { palette, readable }] = [tower.model.value, tower.store.state];
  const cubes = rows.map((cube) => cube.map((name) => swatchFor(palette, name)));
  const taken = tower.hints.value.text === readable ? tower.hints.value.count : 0;
  const turn = turns[taken - 1];
  if (!tower.isHinting.value)
    return (
      <>
        <Sides cubes={cubes} turns={turns} shown={turns.length} />
        <ul>
          {turns.map(({ words }, at) => (
            <li>
              Cube {at + 1}: {words}.
            </li>
          ))}
        </ul>
        {pieces > turns.length && (
          <p class="hint">The drawing and the JSON have {counted(pieces - turns.length, "more cube")}.</p>
        )}
      </>
    );
  return (
    <>
      <Stepper
        label="hint"
        value={taken}
        last={turns.length}
        text={`${taken} of ${counted(turns.length, "cube")}`}
        onChange={(count) => (tower.hints.value = { text: readable, count })}
      />
      <p class="step" aria-live="polite">
        {turn ? `Cube ${taken}: ${turn.words}.` : "Press › for the first cube."}
      </p>
      <Sides cubes={cubes} turns={turns} shown={taken} />
      {turn && (
        <div class="stage">
          <Solid faces={cubes[taken - 1] ?? []} places={turn.places} caption={`Cube ${taken}, turned`} />
        </div>
      )}
    </>
  );
}

/** While hints are taken, the subgraphs would give the stack away. */
function Lesson({ stack: { lesson, graphs }, isHinting }: { stack: Stack; isHinting: boolean }): VNode {
  const pictures = [graphs[0], undefined, graphs[1], graphs[2]];
  const titles = ["The graph of opposite faces", "", "The first subgraph", "The second subgraph"];
  const step = ([paragraph, lines]: [string, string[]], at: number): VNode => (
    <>
      <p>{paragraph}</p>
      {pictures[at] && <Picture svg={pictures[at]} alt={titles[at] ?? ""} />}
      {lines.length > 0 && <Preformatted label={titles[at] ?? ""} text={lines.join("\n")} />}
    </>
  );
  return <>{lesson.slice(0, isHinting ? 2 : undefined).map(step)}</>;
}

function TowerAnswer({ tower, print }: { tower: Tower; print: () => void }): VNode {
  const [{ answer, fault }, count] = [tower.search.result.value, tower.count.result.value];
  const [stack, isHinting] = [answer?.tower, tower.isHinting.value];
  const startCount = (): void => {
    tower.countedText.value = tower.input.value.text;
    tower.count.resume();
  };
  return (
    <>
      <div class="row">
        <Button onPress={startCount}>Count</Button>
        <Button onPress={print}>Print the nets</Button>
        <Tick
          label="One cube at a time"
          value={isHinting}
          onChange={(isOn) => (tower.isHinting.value = isOn)}
        />
      </div>
      {fault && <FaultBox fault={fault} />}
      {count.status !== "idle" && <p role="note">{sentence(statusOf(count).headline)}</p>}
      <Notes notes={answer?.notes ?? []} />
      {stack && stack.turns.length > 0 && <Solution tower={tower} turns={stack.turns} />}
      {stack && (
        <Fold title="The graph method">
          <Lesson stack={stack} isHinting={isHinting} />
        </Fold>
      )}
      {answer && <Exports name="tower" svg={answer.svg} json={answer.json} />}
    </>
  );
}

function TowerEditor({ tower }: { tower: Tower }): VNode {
  const design = (): void => {
    tower.order.value = { cubes: tower.wantedCubes.value, seed: Math.floor(Math.random() * 2 ** 32) };
  };
  return (
    <>
      <div class="row">
        <NumberField
          label="Cubes in a new set"
          value={tower.wantedCubes.value}
          range={DESIGNED_CUBES}
          onChange={(cubes) => (tower.wantedCubes.value = cubes)}
        />
        <Button onPress={design}>Design a set</Button>
      </div>
      <Editor file={tower} />
    </>
  );
}

/** `print` leads to the pages of the set. */
export function towerPart(print: () => void): Part {
  const tower = new Tower();
  return {
    title: "Instant Insanity",
    lead: "Stack the cubes so that no colour shows twice on any of the four long sides.",
    editorName: "Cubes",
    textHint:
      "A cube to a line, or a list from a program. A line such as “faces: front,right,back,left,top,bottom” gives the order of its six colours.",
    store: tower.store,
    searches: [tower.search, tower.count, tower.design],
    fault: () => tower.fault.value,
    status: () => (tower.fault.value ? BAD_TEXT : statusOf(tower.search.result.value)),
    editor: () => <TowerEditor tower={tower} />,
    answer: () => <TowerAnswer tower={tower} print={print} />,
  };
}
