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

export function Piece({ title, edges, onTap, marked }: Props): VNode {
  const sides = edges.length;
  const [apothem, slope] = [sides === 3 ? 30 : sides === 4 ? 48 : 44, Math.tan(Math.PI / sides)];
  const [half, emblem] = [apothem * slope, apothem / 8];
  const wedge = ({ swatch, lines, half: mark }: Edge, side: number): VNode => {
    const [angle, { name, fill, ink }] = [
      (360 * side) / sides,
      swatch ?? { name: "blank", fill: "#fff", ink: "#555" },
    ];
    const press = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onTap?.(side);
    };
    const control = onTap && {
      role: "button" as const,
      tabindex: 0,
      "aria-label": `${title}, ${sideName(sides, side)}: ${name}`,
      onClick: () => onTap(side),
      onKeyDown: press,
    };
    const bulge =
      mark === "round"
        ? `a${emblem},${emblem} 0 0 0 ${2 * emblem},0`
        : `l${emblem},${1.35 * emblem} l${emblem},${-1.35 * emblem}`;
    return (
      <g transform={`rotate(${angle})`} {...control}>
        <polygon points={`0,0 ${-half},${-apothem} ${half},${-apothem}`} fill={fill} />
        {mark && (
          <path d={`M${-emblem},${-apothem} ${bulge}Z`} fill={mark === "round" ? ink : "none"} stroke={ink} />
        )}
        <polygon
          class={side === marked ? "ring marked" : "ring"}
          points={`0,-3 ${0.92 * -half},${1 - apothem} ${0.92 * half},${1 - apothem}`}
          stroke={ink}
        />
        <Lines lines={lines} apothem={apothem} slope={slope} angle={angle} ink={ink} />
      </g>
    );
  };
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
