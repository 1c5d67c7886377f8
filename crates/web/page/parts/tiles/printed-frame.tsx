// The printed frame, to be entered like the edges of a card.

import type { VNode } from "preact";
import type { RimEdge } from "../../messages";
import { Wedge, measures } from "../../widgets/piece";
import { tapFrame } from "./edits";
import { edgeOf } from "./model";
import type { Tiles } from "./state";

/** A side is never drawn shorter than a finger, so a large frame scrolls sideways. */
const FINGER_PIXELS = 48;

export function PrintedFrame({ tiles }: { tiles: Tiles }): VNode {
  const { deck, rim } = tiles.text.model.value;
  const sides = deck.cards[0]?.edges.length ?? 4;
  const [apothem, half] = measures(sides);
  // Each label is a wedge of the card that would lie beside the board.
  const outside = ({ centre: [x, y], angle }: RimEdge): [number, number] => [
    2 * (half * x + apothem * Math.sin((angle * Math.PI) / 180)),
    2 * (half * y - apothem * Math.cos((angle * Math.PI) / 180)),
  ];
  const span = (axis: 0 | 1): [number, number] => {
    const all = rim.map((edge) => outside(edge)[axis]);
    const [least, margin] = [Math.min(...all), sides === 3 ? apothem : 4];
    return [least - margin, Math.max(...all) - least + 2 * margin];
  };
  const [[left, width], [top, height]] = [span(0), span(1)];
  return (
    <figure class="piece printed-frame">
      <svg
        viewBox={`${left} ${top} ${width} ${height}`}
        role="group"
        aria-label="The frame"
        style={{ minWidth: (FINGER_PIXELS * width) / (2 * half) }}
      >
        {rim.map((edge, at) => (
          <g transform={`translate(${outside(edge).join(" ")})`}>
            <Wedge
              place={`Frame, edge ${at}`}
              edge={edgeOf(deck, tiles.store.state.palette, deck.frame[at] ?? null)}
              sides={sides}
              angle={(edge.angle + 180) % 360}
              onTap={() => tapFrame(tiles, at)}
            />
          </g>
        ))}
      </svg>
      <figcaption>The frame. A blank edge takes anything.</figcaption>
    </figure>
  );
}
