// The second and the third step of Tower.

import type { VNode } from "preact";
import type { Answer, Swatch, Turn } from "../../messages";
import { Check, doubt } from "../../path/check";
import { Lay } from "../../path/lay";
import { Solutions } from "../../path/solutions";
import type { Step } from "../../store";
import { Button, Exports, Fold, Notes, Picture, Preformatted, sentence } from "../../widgets/controls";
import { FACES } from "../../widgets/face-choices";
import { FaultBox } from "../../widgets/faults";
import { fittingSize, painted, swatchFor } from "../../widgets/palette";
import { Screen } from "../../widgets/screen";
import { Solid } from "../cubes/solids";
import { sheetOf } from "./editor";
import { SIDES, type Tower } from "./state";

/** While a cube is in hand, the stack shows this many rows up to it. */
const ROWS_IN_SIGHT = 4;
const PLACES = ["in front", "on the right", "behind", "on the left"];

export function shownStep(tower: Tower): Step {
  return tower.store.state.step === "check" || tower.hasNone.value ? "check" : "lay";
}

/** The colours that a cube shows on the four long sides. */
function ring(faces: Swatch[] | undefined, turn: Turn | undefined): (Swatch | undefined)[] {
  return SIDES.map((side) => faces?.[turn?.places.indexOf(side) ?? -1]);
}

/** The stack from all four sides, up to the cube in hand. */
function Sides({ cubes, turns, inHand }: { cubes: Swatch[][]; turns: Turn[]; inHand: number | null }): VNode {
  const first = Math.max((inHand ?? 0) - ROWS_IN_SIGHT, 0);
  const rows = [...turns.keys()].slice(first, inHand === null ? undefined : first + ROWS_IN_SIGHT);
  const cell = (swatch: Swatch | undefined): VNode => (
    <td style={swatch && painted(swatch)}>
      <div>
        <span style={{ fontSize: fittingSize(swatch?.name ?? "?") }}>{swatch?.name ?? "?"}</span>
      </div>
    </td>
  );
  return (
    <table class="sides" aria-label="The stack from its four sides">
      <tr>
        <th scope="col">Cube</th>
        {SIDES.map((side) => (
          <th scope="col">{FACES[side]}</th>
        ))}
      </tr>
      {rows.map((cube) => (
        <tr>
          <th scope="row">{cube + 1}</th>
          {ring(cube < (inHand ?? Infinity) ? cubes[cube] : undefined, turns[cube]).map(cell)}
        </tr>
      ))}
    </table>
  );
}

/** It names the colours, and so holds however the cube lies now. */
function InHand({ number, faces, turn }: { number: number; faces: Swatch[]; turn: Turn }): VNode {
  const top = faces[turn.places.indexOf(FACES.indexOf("top"))];
  return (
    <div class="hand">
      <div class="stage">
        <Solid faces={faces} places={turn.places} caption={`Cube ${number}`} />
      </div>
      <p aria-live="polite">
        Hold <b>cube {number}</b> with{" "}
        {ring(faces, turn).map((swatch, at) => (
          <>
            <b class="name">{swatch?.name}</b> {PLACES[at]},{" "}
          </>
        ))}
        and <b class="name">{top?.name}</b> on top.
      </p>
    </div>
  );
}

/** Unless all is shown, the two subgraphs would give the stack away. */
function Lesson({ tower, answer }: { tower: Tower; answer: Answer | undefined }): VNode | null {
  if (!answer?.tower) return null;
  const { lesson, graphs } = answer.tower;
  const isWhole = tower.hasNone.value || tower.store.state.reveal === "all";
  const pictures = [graphs[0], undefined, graphs[1], graphs[2]];
  const titles = ["The graph of opposite faces", "", "The first subgraph", "The second subgraph"];
  const step = ([paragraph, lines]: [string, string[]], at: number): VNode => (
    <>
      <p>{paragraph}</p>
      {pictures[at] && <Picture svg={pictures[at]} alt={titles[at] ?? ""} />}
      {lines.length > 0 && <Preformatted label={titles[at] ?? ""} text={lines.join("\n")} />}
    </>
  );
  return (
    <Fold title="The graph method">
      {lesson.slice(0, isWhole ? undefined : 2).map(step)}
      {!isWhole && (
        <div class="row">
          <p class="hint">The two subgraphs come next, but they give the whole stack away.</p>
          <Button onPress={() => tower.store.adjust({ reveal: "all" })}>Show them</Button>
        </div>
      )}
    </Fold>
  );
}

function Checking({ tower }: { tower: Tower }): VNode {
  const { answer, status } = tower.search.result.value;
  const hasNone = tower.hasNone.value;
  const end = hasNone
    ? "Every cube is as you entered it, so this set cannot be stacked."
    : "Every cube is as you entered it, so they do stack. Check how each one is turned.";
  const isLooking = status === "running" && !answer?.suspects.length;
  return (
    <Check
      sheet={sheetOf(tower)}
      hasNone={hasNone}
      suspects={isLooking ? null : (answer?.suspects ?? [])}
      end={end}
    >
      {hasNone && answer && (
        <>
          <Notes notes={answer.notes} />
          <Lesson tower={tower} answer={answer} />
          <Exports name="tower" svg={answer.svg} json={answer.json} />
        </>
      )}
    </Check>
  );
}

function Laying({ tower }: { tower: Tower }): VNode {
  const { store } = tower;
  const turns = tower.turns.value;
  const cubes = tower.model.value.rows.map((cube) =>
    cube.map((name) => swatchFor(store.state.palette, name)),
  );
  const isShown = (answer: Answer | undefined): boolean =>
    JSON.stringify(answer?.tower?.turns) === JSON.stringify(turns);
  const first = tower.search.result.value.answer;
  const answer = [first, ...tower.list.search.result.value.solutions].find(isShown);
  const draw = (inHand: number | null): VNode => {
    const turn = turns[(inHand ?? 0) - 1];
    return (
      <>
        <Sides cubes={cubes} turns={turns} inHand={inHand} />
        {inHand !== null && turn && <InHand number={inHand} faces={cubes[inHand - 1] ?? []} turn={turn} />}
      </>
    );
  };
  const misfit = (inHand: number | null): void => {
    const stacked = [...turns.keys()].slice(0, inHand ?? undefined).reverse();
    doubt(
      store,
      stacked.map((piece) => ({ piece, side: null })),
    );
  };
  return (
    <Lay
      store={store}
      noun="cube"
      headline="The cubes stack"
      pieces={turns.length}
      inHand={tower.progress.value.inHand}
      onTake={(inHand) => tower.advance({ inHand, turns })}
      onMisfit={misfit}
      draw={draw}
      warnings={<Notes notes={first?.notes ?? []} />}
    >
      <Solutions
        count={tower.count}
        list={tower.list}
        isShown={isShown}
        onShow={(answer) => tower.advance({ turns: answer.tower?.turns, inHand: 1 })}
      />
      <Lesson tower={tower} answer={answer} />
      {answer && store.state.reveal === "all" && <Exports name="tower" svg={answer.svg} json={answer.json} />}
    </Lay>
  );
}

export function TowerAnswer({ tower }: { tower: Tower }): VNode {
  if (tower.isReady.value && shownStep(tower) === "check") return <Checking tower={tower} />;
  if (tower.turns.value.length) return <Laying tower={tower} />;
  const { fault } = tower.search.result.value;
  return (
    <Screen name="tower waiting" title={sentence(tower.status().headline)}>
      {fault && <FaultBox fault={fault} />}
      {!tower.isReady.value && <p>The answer comes when the last face is in.</p>}
    </Screen>
  );
}
