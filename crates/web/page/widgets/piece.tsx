// A piece, with the halves of a picture marked as the drawings mark them.

import type { ComponentChildren, VNode } from "preact";
import type { Swatch } from "../messages";

export interface Edge {
  /** Without one the edge is blank. */
  swatch: Swatch | null;
  /** The words that tell the picture, and those that tell its half. */
  lines: string[];
  half?: "round" | "pointed";
}

const SIDE_NAMES: Record<number, string[]> = {
  3: ["top", "right", "left"],
  4: ["top", "right", "bottom", "left"],
  6: ["top", "upper right", "lower right", "bottom", "lower left", "upper left"],
};
const LONGEST_LINE = 16;

export function sideName(sides: number, side: number): string {
  return SIDE_NAMES[sides]?.[side] ?? "";
}

/** From a piece's centre to its sides, and half the length of a side. */
export function measures(sides: number): [number, number] {
  const apothem = sides === 3 ? 30 : sides === 4 ? 48 : 44;
  return [apothem, apothem * Math.tan(Math.PI / sides)];
}

/** The width of a letter, in font sizes. */
const LETTER = 0.66;

function shortened(text: string): string[] {
  const letters = [...text];
  return letters.length > LONGEST_LINE ? [...letters.slice(0, LONGEST_LINE - 1), "…"] : letters;
}

/** Whether text along a side at this `angle` would stand on its head. */
function isLow(angle: number): boolean {
  return angle % 360 > 90 && angle % 360 < 270;
}

/** Lines of text along the top side of a piece, the first one outermost. */
function Lines({
  edge,
  sides,
  angle,
  ink,
}: {
  edge: Edge;
  sides: number;
  angle: number;
  ink: string;
}): VNode {
  const [apothem, half] = measures(sides);
  const slope = half / apothem;
  const isAlone = edge.lines.length === 1;
  const line = (text: string, at: number): VNode => {
    const shown = shortened(text);
    // A word by itself keeps clear of the mark of a half.
    const alone = edge.half ? 0.56 : 0.68;
    const out = apothem * (isAlone ? alone : at ? 0.48 : 0.72);
    const largest = apothem * (isAlone ? 0.34 : at ? 0.2 : 0.26);
    // The wedge is narrowest at the foot of the letters: LETTER * length * size <= 2 * slope * (out - size / 2).
    const size = Math.min(largest, (2 * slope * out) / (LETTER * shown.length + slope));
    const upright = isAlone && shown.length <= 2 ? -angle : isLow(angle) ? 180 : 0;
    return (
      <text transform={`translate(0 ${-out}) rotate(${upright})`} fill={ink} font-size={size}>
        {shown.join("")}
      </text>
    );
  };
  // Where the text is turned over, a phrase must still read from the top.
  const lines = isLow(angle) && !edge.half ? [...edge.lines].reverse() : edge.lines;
  // The blanks keep the words apart for a screen reader.
  return <>{lines.flatMap((text, at) => [line(text, at), " "])}</>;
}

/** The mark of a half, which hangs from the point `y` above the origin. */
export function Emblem({
  half,
  size,
  y,
  ink,
}: {
  half: Edge["half"];
  size: number;
  y: number;
  ink: string;
}): VNode | null {
  if (!half) return null;
  const bulge =
    half === "round"
      ? `a${size},${size} 0 0 0 ${2 * size},0`
      : `l${size},${1.35 * size} l${size},${-1.35 * size}`;
  return <path d={`M${-size},${-y} ${bulge}Z`} fill={half === "round" ? ink : "none"} stroke={ink} />;
}

/** Which edges of a piece or of the frame stand out, and what a tap on one does. */
export interface Marks {
  /** The edge that the next chip fills. */
  cursor?: number | null;
  suspects?: number[];
  onTap?: (side: number) => void;
}

interface EdgeProps {
  /** Where it is, in words. */
  place: string;
  edge: Edge;
  side: number;
  marks: Marks;
  /** Its outline, with the edge on top. */
  points: string;
  transform: string;
  children: ComponentChildren;
}

/** An edge's field, which may be a button. */
export function EdgeField({ place, edge, side, marks, points, transform, children }: EdgeProps): VNode {
  const { onTap, cursor, suspects } = marks;
  const isSuspect = suspects?.includes(side);
  const press = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onTap?.(side);
  };
  const control = onTap && {
    role: "button" as const,
    tabindex: 0,
    "aria-label": `${place}: ${edge.swatch?.name ?? "blank"}${isSuspect ? " (suspect)" : ""}`,
    "aria-pressed": side === cursor,
    onClick: () => onTap(side),
    onKeyDown: press,
  };
  return (
    <g transform={transform} {...control}>
      <polygon class="field" points={points} fill={edge.swatch?.fill ?? "#fff"} />
      {children}
    </g>
  );
}

/** The rings round marked edges. They come after all fields, which would cover them. */
export function Rings({
  marks,
  outline,
}: {
  marks: Marks;
  outline: (side: number) => { points: string; transform: string };
}): VNode {
  const { cursor = null, suspects = [] } = marks;
  return (
    <g class="rings">
      {suspects.map((side) => (
        <polygon class="suspect" {...outline(side)} />
      ))}
      {cursor !== null && (
        <polygon class={suspects.includes(cursor) ? "cursor thin" : "cursor"} {...outline(cursor)} />
      )}
    </g>
  );
}

interface FaceProps {
  title: string;
  edges: Edge[];
  /** Of its first side, in degrees from the top. */
  angle?: number;
  marks?: Marks;
  /** Words cost time, and cannot be read on a large board. */
  isTiny?: boolean;
}

/** A piece round the origin. */
export function Face({ title, edges, angle = 0, marks = {}, isTiny }: FaceProps): VNode {
  const sides = edges.length;
  const [apothem, half] = measures(sides);
  const direction = (side: number): number => angle + (360 * side) / sides;
  const outline = (side: number): { points: string; transform: string } => ({
    points: `0,0 ${-half},${-apothem} ${half},${-apothem}`,
    transform: `rotate(${direction(side)})`,
  });
  const wedge = (edge: Edge, side: number): VNode => {
    const ink = edge.swatch?.ink ?? "#555";
    return (
      <EdgeField
        place={`${title}, ${sideName(sides, side)}`}
        edge={edge}
        side={side}
        marks={marks}
        {...outline(side)}
      >
        <Emblem half={edge.half} size={apothem / 8} y={apothem} ink={ink} />
        {!isTiny && <Lines edge={edge} sides={sides} angle={direction(side)} ink={ink} />}
      </EdgeField>
    );
  };
  return (
    <>
      {edges.map(wedge)}
      <Rings marks={marks} outline={outline} />
    </>
  );
}

/** The words of an edge of a frame, in a strip of this `width` and `depth` above the origin. */
export function StripWords({
  edge,
  width,
  depth,
  angle,
}: {
  edge: Edge;
  width: number;
  depth: number;
  angle: number;
}): VNode {
  const shown = shortened(edge.lines.join(" "));
  return (
    <text
      transform={`translate(0 ${-0.6 * depth}) rotate(${isLow(angle) ? 180 : 0})`}
      fill={edge.swatch?.ink ?? "#555"}
      font-size={Math.min(depth / 2, (0.9 * width) / (LETTER * Math.max(shown.length, 1)))}
    >
      {shown.join("")}
    </text>
  );
}

export function Piece(props: FaceProps): VNode {
  const { title, edges, angle = 0, marks } = props;
  const shown = `${title}: ${edges.map(({ swatch }) => swatch?.name ?? "blank").join(", ")}`;
  const triangle = angle % 120 ? "-56 -64 112 98" : "-56 -34 112 98";
  return (
    <figure class="piece">
      <svg
        viewBox={edges.length === 3 ? triangle : "-54 -52 108 104"}
        role={marks?.onTap ? "group" : "img"}
        aria-label={marks?.onTap ? title : shown}
      >
        <Face {...props} />
      </svg>
      <figcaption>{title}</figcaption>
    </figure>
  );
}
