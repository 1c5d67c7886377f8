// Taking a photograph, and placing the four corners of the block in it.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Block } from "../../../messages";
import { Button, Choice, Switcher } from "../../../widgets/controls";
import { FaultBox } from "../../../widgets/faults";
import { OpenButton } from "../../../widgets/open-button";
import { Screen } from "../../../widgets/screen";
import { HALVES } from "../setup";
import type { Tiles } from "../state";
import type { Photo } from "./album";

type Corners = Block["corners"];
type Point = Corners[number];

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MAGNIFICATION = 4;

function numbers(least: number, most: number): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, at) => [least + at, String(least + at)]);
}

/** The point at this `share` of the way between two corners, in the block's perspective. */
function between(corners: Corners, from: number, to: number, share: number): string {
  const corner = (at: number): Point => corners[at % 4] ?? [0, 0];
  // A corner's weight is the area of the triangle of the other three.
  const weight = (at: number): number => {
    const [ax, ay] = corner(at + 1);
    const [bx, by] = corner(at + 2);
    const [cx, cy] = corner(at + 3);
    return Math.abs((bx - ax) * (cy - by) - (by - ay) * (cx - bx)) + 1;
  };
  const seen = (share * weight(to)) / (share * weight(to) + (1 - share) * weight(from));
  return corner(from)
    .map((start, axis) => start + seen * ((corner(to)[axis] ?? 0) - start))
    .join();
}

function gridOf({ corners, across, down }: Pick<Block, "corners" | "across" | "down">): string {
  const lines = (count: number, first: [number, number], second: [number, number]): string[] =>
    numbers(0, count).map(
      ([at]) => `M${between(corners, ...first, at / count)} L${between(corners, ...second, at / count)}`,
    );
  return [...lines(across, [0, 1], [3, 2]), ...lines(down, [0, 3], [1, 2])].join(" ");
}

interface Props {
  photo: Photo;
  block: Pick<Block, "corners" | "across" | "down">;
  onMove: (corners: Corners) => void;
}

function Handles({ photo: { picture, width, height }, block, onMove }: Props): VNode {
  const svg = useRef<SVGSVGElement>(null);
  // A handle keeps its distance from the finger, so that it does not jump when it is taken.
  const drag = useSignal<{ at: number; offset: Point; corners: Corners } | null>(null);
  const focused = useSignal<number | null>(null);
  const corners = drag.value?.corners ?? block.corners;
  const unit = Math.max(width, height) / 100;
  const moved = (at: number, [x, y]: Point): Corners => {
    const place = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)].map(Math.round);
    return corners.map((corner, own) => (own === at ? place : corner)) as Corners;
  };
  const pointed = ({ clientX, clientY }: PointerEvent): DOMPoint =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());

  const handle = ([x, y]: Point, at: number): VNode => {
    const take = (event: PointerEvent): void => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      drag.value = { at, offset: [x - pointed(event).x, y - pointed(event).y], corners };
    };
    const move = (event: PointerEvent): void => {
      if (drag.value?.at !== at) return;
      const [right, down] = drag.value.offset;
      drag.value = { ...drag.value, corners: moved(at, [pointed(event).x + right, pointed(event).y + down]) };
    };
    const drop = (): void => {
      if (drag.value) onMove(drag.value.corners);
      drag.value = null;
      focused.value = null;
    };
    const nudge = (event: KeyboardEvent): void => {
      const direction = KEYS[event.key];
      if (!direction) return;
      event.preventDefault();
      const step = Math.ceil(event.shiftKey ? 2 * unit : unit / 4);
      focused.value = at;
      onMove(moved(at, [x + step * direction[0], y + step * direction[1]]));
    };
    return (
      <circle
        class="handle"
        cx={x}
        cy={y}
        r={6 * unit}
        role="button"
        tabindex={0}
        aria-label={`${CORNER_NAMES[at]} corner, at ${x}, ${y}. The arrow keys move it.`}
        onPointerDown={take}
        onPointerMove={move}
        onPointerUp={drop}
        onPointerCancel={drop}
        onKeyDown={nudge}
        onBlur={() => (focused.value = null)}
      />
    );
  };
  const scene = (
    <>
      <image href={picture} width={width} height={height} />
      <path class="grid" d={gridOf({ ...block, corners })} />
    </>
  );
  const magnifier = ([x, y]: Point): VNode => {
    const side = 40 * unit;
    const seen = side / MAGNIFICATION;
    const box = { x: (width - side) / 2, y: (height - side) / 2, width: side, height: side };
    return (
      <g class="magnifier">
        <rect {...box} />
        <svg {...box} viewBox={`${x - seen / 2} ${y - seen / 2} ${seen} ${seen}`}>
          {scene}
        </svg>
      </g>
    );
  };
  const held = corners[drag.value?.at ?? focused.value ?? -1];
  const margin = 7 * unit;
  return (
    <svg
      class="corners"
      ref={svg}
      viewBox={`${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`}
      role="group"
      aria-label="Your photograph"
    >
      {scene}
      {corners.map(handle)}
      {held && magnifier(held)}
    </svg>
  );
}

function Advice({ tiles: { store, camera } }: { tiles: Tiles }): VNode {
  const actions = (
    <>
      <OpenButton store={store} picture="file">
        Choose a file
      </OpenButton>
      <OpenButton store={store} picture="camera" class="primary">
        Open the camera
      </OpenButton>
    </>
  );
  const card = (at: number): VNode => (
    <rect x={14 + 25 * (at % 3)} y={14 + 25 * Math.floor(at / 3)} width={22} height={22} rx={1} />
  );
  const title = camera.isOpening.value ? "Opening the picture…" : "Photograph the cards";
  return (
    <Screen name="tiles camera" title={title} actions={actions}>
      <svg class="sketch" viewBox="0 0 100 100" aria-hidden="true">
        {numbers(0, 8).map(([at]) => card(at))}
        <path d="M3,17V3H17M83,3H97V17M97,83V97H83M17,97H3V83" />
      </svg>
      <ul>
        <li>Lay the cards in a block, in any order, with small gaps.</li>
        <li>Use a plain table, and keep them out of glare.</li>
        <li>Take the picture from above, with the whole block in it.</li>
      </ul>
      <p class="hint">It takes square cards, from 2 by 2 to 5 by 5. The picture stays on this device.</p>
    </Screen>
  );
}

export function Photograph({ tiles }: { tiles: Tiles }): VNode {
  const { store, camera } = tiles;
  const { shot } = store.state;
  const photo = camera.photo.value;
  if (!shot || !photo) return <Advice tiles={tiles} />;
  const { status, fault } = camera.search.result.value;
  const { corners, across, down, kinds, hasHalves } = shot;
  const isBusy = status === "running" || !corners;
  const actions = (
    <>
      <Button onPress={() => store.adjust({ shot: null })}>Another picture</Button>
      <Button class="primary" isOff={isBusy} onPress={() => camera.read()}>
        {isBusy ? "Looking…" : "Read the cards"}
      </Button>
    </>
  );
  const whole: Corners = [
    [0, 0],
    [photo.width, 0],
    [photo.width, photo.height],
    [0, photo.height],
  ];
  return (
    <Screen name="tiles corners" title="Drag the rings onto the outer corners" actions={actions}>
      {fault && <FaultBox fault={fault} />}
      <Handles
        photo={photo}
        block={{ across, down, corners: corners ?? whole }}
        onMove={(corners) => camera.change({ corners })}
      />
      <div class="row">
        <Choice
          label="Across"
          options={numbers(2, 5)}
          value={across}
          onChange={(across) => camera.change({ across })}
        />
        <Choice
          label="Down"
          options={numbers(2, 5)}
          value={down}
          onChange={(down) => camera.change({ down })}
        />
        <Choice
          label={hasHalves ? "Different halves" : "Different edges"}
          options={numbers(2, 20)}
          value={kinds}
          onChange={(kinds) => camera.change({ kinds })}
        />
      </div>
      <Switcher
        label="The pictures are"
        options={HALVES}
        value={hasHalves}
        onChange={(has) => has !== hasHalves && camera.change({ hasHalves: has, kinds: has ? 8 : 4 })}
      />
    </Screen>
  );
}
