// Colored Cubes.

import type { VNode } from "preact";
import type { Plan, Swatch } from "../../messages";
import type { Part } from "../../part";
import { Exports, Fold, counted, sentence } from "../../widgets/controls";
import { FaultBox } from "../../widgets/faults";
import { swatchFor } from "../../widgets/palette";
import { AnswerScreen, EditorScreen, Judge, Output } from "../judge";
import { Editor } from "./editor";
import { FACES } from "../../widgets/face-choices";
import { Net } from "./net";
import { SampleCubes, swatchesFor } from "./samples";
import { Poses, Rotations, wanted } from "./solids";

const EXAMPLE = `3
red gold skyblue green orchid white
gold white skyblue green red navy
green gold red white orchid red
0
`;

const WHITE_CUBES = `2\n${"white white white white white white\n".repeat(2)}0\n`;
const PAINTS = ["red", "green", "blue", "yellow", "white"];

function Steps({ cubes, plan }: { cubes: Swatch[][]; plan: Plan }): VNode {
  const step = (faces: Swatch[], at: number): VNode => {
    const after = wanted(plan, at);
    const marked = faces.map(({ name }, face) => name !== after[face]?.name);
    const repaint = ({ name }: Swatch, face: number): VNode | false =>
      marked[face] === true && (
        <li>
          Repaint the {FACES[face]} face from <b class="name">{name}</b> to{" "}
          <b class="name">{after[face]?.name}</b>.
        </li>
      );
    return (
      <div class="stack">
        <Net title={`Cube ${at + 1}`} faces={faces} marked={marked}>
          <span class="corner hint">{counted(marked.filter(Boolean).length, "repaint")}</span>
        </Net>
        <ul>
          {faces.map(repaint)}
          <li>{sentence(plan.turns[at]?.words ?? "")}.</li>
        </ul>
      </div>
    );
  };
  return (
    <div class="nets">
      <div class="stack">
        <Net title="The target" faces={plan.target} />
        <p>Every cube ends like this. A dashed square marks each face that must be repainted.</p>
      </div>
      {cubes.map(step)}
    </div>
  );
}

function CubesAnswer({ judge }: { judge: Judge }): VNode {
  const { answer, fault } = judge.search.result.value;
  const cubes = judge.model.value.rows.map((cube) =>
    cube.map((name) => swatchFor(judge.store.state.palette, name)),
  );
  return (
    <>
      {fault && <FaultBox fault={fault} />}
      {answer?.plan && <Poses cubes={cubes} plan={answer.plan} />}
      {answer?.plan && (
        <Fold title="The plan, cube by cube" startsOpen>
          <Steps cubes={cubes} plan={answer.plan} />
        </Fold>
      )}
      <Fold title="The 24 rotations">
        <Rotations cubes={cubes} />
      </Fold>
      <Output judge={judge} />
      {answer && <Exports name="cubes" svg={answer.svg} json={answer.json} />}
    </>
  );
}

export function cubesPart(): Part {
  const judge = new Judge("cubes", EXAMPLE);
  return {
    ...judge.basics(),
    title: "Colored Cubes",
    lead: "Repaint the fewest faces so that all the cubes are alike, however they are turned.",
    pieces: "Cubes",
    textHint:
      "The judge's format: the number of cubes, then for each its front, right, top, bottom, left and back. 0 ends the file.",
    steps: [
      ["enter", "Enter"],
      ["lay", "Repaint"],
    ],
    start: {
      picture: () => <SampleCubes puzzle="cubes" text={EXAMPLE} />,
      ways: [["Paint the cubes", () => judge.store.load(WHITE_CUBES, { palette: swatchesFor(PAINTS) })]],
    },
    editor: () => (
      <EditorScreen judge={judge} title="Paint the cubes">
        <Editor file={judge} />
      </EditorScreen>
    ),
    answer: () => (
      <AnswerScreen judge={judge}>
        <CubesAnswer judge={judge} />
      </AnswerScreen>
    ),
  };
}
