// A piece whose edges can be tapped.

import { h, svg } from "../dom";
import type { Swatch } from "../protocol";

const SIDE_NAMES: Record<number, string[]> = {
  3: ["top", "right", "left"],
  4: ["top", "right", "bottom", "left"],
  6: ["top", "upper right", "lower right", "bottom", "lower left", "upper left"],
};
const LONGEST_LABEL = 14;

export function piece(title: string, edges: Swatch[], tap: (side: number) => void): HTMLElement {
  const sides = edges.length;
  const apothem = sides === 3 ? 30 : sides === 4 ? 48 : 44;
  const half = apothem * Math.tan(Math.PI / sides);
  const wedge = ({ name, fill, ink }: Swatch, side: number): Node => {
    const [angle, letters, out] = [(360 * side) / sides, [...name], 0.7 * apothem];
    const text = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
    const upright = letters.length <= 2 ? -angle : angle > 90 && angle < 270 ? 180 : 0;
    const size = Math.min(sides === 3 ? 12 : 15, (1.65 * half) / Math.min(letters.length, LONGEST_LABEL));
    const place = `${title}, ${SIDE_NAMES[sides]?.[side]}`;
    const element = svg(
      "g",
      {
        role: "button",
        tabindex: 0,
        "aria-label": `${place}: ${name}`,
        "data-key": place,
        transform: `rotate(${angle})`,
      },
      svg("polygon", { points: `0,0 ${-half},${-apothem} ${half},${-apothem}`, fill }),
      svg("polygon", {
        class: "ring",
        points: `0,-6 ${0.8 * -half},${3 - apothem} ${0.8 * half},${3 - apothem}`,
        stroke: ink,
      }),
      svg(
        "text",
        { transform: `translate(0 ${-out}) rotate(${upright})`, fill: ink, "font-size": size },
        text,
      ),
    );
    element.onclick = () => tap(side);
    element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      tap(side);
    };
    return element;
  };
  const drawing = svg(
    "svg",
    { viewBox: sides === 3 ? "-54 -32 108 94" : "-52 -50 104 100", role: "group", "aria-label": title },
    ...edges.map(wedge),
  );
  return h("figure", { class: "piece" }, drawing, h("figcaption", {}, title));
}
