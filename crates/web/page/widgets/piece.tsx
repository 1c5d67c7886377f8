// A piece, with the halves of a picture marked as the drawings mark them.

import type { VNode } from "preact";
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

/** Lines of text along the top side of a piece, the first one outermost. */
function Lines({
  lines,
  apothem,
  slope,
  angle,
  ink,
}: {
  lines: string[];
  apothem: number;
  slope: number;
  angle: number;
  ink: string;
}): VNode {
  const line = (text: string, at: number): VNode => {
    const letters = [...text];
    const shown = letters.length > LONGEST_LINE ? [...letters.slice(0, LONGEST_LINE - 1), "…"] : letters;
    const [out, largest] =
      lines.length > 1
        ? [(at ? 0.47 : 0.71) * apothem, (at ? 0.2 : 0.26) * apothem]
        : [0.66 * apothem, 0.34 * apothem];
    const size = Math.min(largest, (3.3 * slope * out) / Math.max(shown.length, 1));
    const upright = lines.length === 1 && shown.length <= 2 ? -angle : angle > 90 && angle < 270 ? 180 : 0;
    return (
      <text transform={`translate(0 ${-out}) rotate(${upright})`} fill={ink} font-size={size}>
        {shown.join("")}
      </text>
    );
  };
  // The blanks keep the words apart for a screen reader.
  return <>{lines.flatMap((text, at) => [line(text, at), " "])}</>;
}

interface Props {
  title: string;
  edges: Edge[];
  onTap?: (side: number) => void;
  /** The side to point out. */
  marked?: number | null;
}

/** From a piece's centre to its sides, and half the length of a side. */
export function measures(sides: number): [number, number] {
  const apothem = sides === 3 ? 30 : sides === 4 ? 48 : 44;
  return [apothem, apothem * Math.tan(Math.PI / sides)];
}

interface WedgeProps {
  /** Where it is, in words. */
  place: string;
  edge: Edge;
  sides: number;
  /** Of its edge, in degrees from the top. */
  angle: number;
  onTap?: () => void;
  isMarked?: boolean;
}

export function Wedge({ place, edge, sides, angle, onTap, isMarked }: WedgeProps): VNode {
  const [apothem, half] = measures(sides);
  const [emblem, { name, fill, ink }] = [
    apothem / 8,
    edge.swatch ?? { name: "blank", fill: "#fff", ink: "#555" },
  ];
  const press = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onTap?.();
  };
  const control = onTap && {
    role: "button" as const,
    tabindex: 0,
    "aria-label": `${place}: ${name}`,
    onClick: onTap,
    onKeyDown: press,
  };
  const isRound = edge.half === "round";
  const bulge = isRound
    ? `a${emblem},${emblem} 0 0 0 ${2 * emblem},0`
    : `l${emblem},${1.35 * emblem} l${emblem},${-1.35 * emblem}`;
  return (
    <g transform={`rotate(${angle})`} {...control}>
      <polygon points={`0,0 ${-half},${-apothem} ${half},${-apothem}`} fill={fill} />
      {edge.half && (
        <path d={`M${-emblem},${-apothem} ${bulge}Z`} fill={isRound ? ink : "none"} stroke={ink} />
      )}
      <polygon
        class={isMarked ? "ring marked" : "ring"}
        points={`0,-3 ${0.92 * -half},${1 - apothem} ${0.92 * half},${1 - apothem}`}
        stroke={ink}
      />
      <Lines lines={edge.lines} apothem={apothem} slope={half / apothem} angle={angle} ink={ink} />
    </g>
  );
}

export function Piece({ title, edges, onTap, marked }: Props): VNode {
  const sides = edges.length;
  const wedge = (edge: Edge, side: number): VNode => (
    <Wedge
      place={`${title}, ${sideName(sides, side)}`}
      edge={edge}
      sides={sides}
      angle={(360 * side) / sides}
      onTap={onTap && (() => onTap(side))}
      isMarked={side === marked}
    />
  );
  const shown = `${title}: ${edges.map(({ swatch }) => swatch?.name).join(", ")}`;
  return (
    <figure class="piece">
      <svg
        viewBox={sides === 3 ? "-54 -32 108 94" : "-52 -50 104 100"}
        role={onTap ? "group" : "img"}
        aria-label={onTap ? title : shown}
      >
        {edges.map(wedge)}
      </svg>
      <figcaption>{title}</figcaption>
    </figure>
  );
}
