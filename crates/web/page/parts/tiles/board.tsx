// The board with the cards that are laid, in its printed frame if it has one.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Cell, Laid, Swatch, TilesModel } from "../../messages";
import { Button } from "../../widgets/controls";
import { EdgeField, Emblem, Face, type Marks, Rings, StripWords, measures } from "../../widgets/piece";
import { edgeOf, laidEdges, sidesOf, titleOf } from "./model";
import { likenessOf } from "./photo/album";
import { OwnCard } from "./photo/views";

/** A board of more cells can be enlarged, and one of still more has words only then. */
const MOST_UNZOOMED = 16;
const MOST_WITH_WORDS = 64;

/** In pixels: the side of a square on an enlarged board. */
const ZOOMED_SIDE = 96;

interface Props {
  model: TilesModel;
  palette: Swatch[];
  /** In words. */
  label: string;
  /** The first cells' cards. */
  layout?: Laid[];
  /** The cell that stands out. */
  inHand?: number;
  /** The edges that do not fit, as their cell and side. */
  misfits?: [number, number][];
  frameMarks?: Marks;
}

export function Board({
  model,
  palette,
  label,
  layout = [],
  inHand,
  misfits = [],
  frameMarks = {},
}: Props): VNode {
  const isZoomed = useSignal(false);
  const { deck, cells, rim } = model;
  const sides = sidesOf(deck);
  const [apothem, half] = measures(sides);
  const depth = deck.frame.length ? 0.55 * half + 4 : 0;
  const isTiny = cells.length > MOST_WITH_WORDS && !isZoomed.value;

  const centre = ({ centre: [x, y] }: Cell): [number, number] => [2 * half * x, 2 * half * y];
  const direction = (cell: number, side: number): number => (cells[cell]?.angle ?? 0) + (360 * side) / sides;
  const atCell = (cell: number): string => `translate(${cells[cell] ? centre(cells[cell]).join(" ") : 0})`;
  const atSide = (cell: number, side: number): string =>
    `${atCell(cell)} rotate(${direction(cell, side)}) translate(0 ${-apothem})`;
  const corners = (cell: Cell): [number, number][] =>
    cell.neighbours.map((_, side) => {
      const turn = ((cell.angle + (360 * (side + 0.5)) / sides) * Math.PI) / 180;
      const reach = Math.hypot(apothem, half);
      return [centre(cell)[0] + reach * Math.sin(turn), centre(cell)[1] - reach * Math.cos(turn)];
    });
  const span = (axis: 0 | 1): [number, number] => {
    const all = cells.flatMap(corners).map((corner) => corner[axis]);
    const least = Math.min(...all) - depth - 4;
    return [least, Math.max(...all) + depth + 4 - least];
  };
  const [left, width] = span(0);
  const [top, height] = span(1);

  // Hexagons meet the rim in hollows, where two full strips would overlap.
  const outer = sides === 6 ? half - depth * Math.tan(Math.PI / 6) : half;
  const outline = (edge: number): { points: string; transform: string } => ({
    points: `${-half},0 ${-outer},${-depth} ${outer},${-depth} ${half},0`,
    transform: atSide(rim[edge]?.cell ?? 0, rim[edge]?.side ?? 0),
  });
  const strip = (label: string | null, at: number): VNode => {
    const edge = edgeOf(deck, palette, label);
    const angle = direction(rim[at]?.cell ?? 0, rim[at]?.side ?? 0);
    return (
      <EdgeField place={`Frame, edge ${at + 1}`} edge={edge} side={at} marks={frameMarks} {...outline(at)}>
        <g transform="rotate(180)">
          <Emblem half={edge.half} size={apothem / 8} y={0} ink={edge.swatch?.ink ?? "#555"} />
        </g>
        {!isTiny && <StripWords edge={edge} width={2 * outer} depth={depth} angle={angle} />}
      </EdgeField>
    );
  };
  const card = (laid: Laid, cell: number): VNode => {
    const title = titleOf(deck, laid.piece);
    const likeness = likenessOf(deck.cards[laid.piece]);
    return (
      <g transform={atCell(cell)} data-card={laid.piece + 1}>
        {likeness ? (
          <OwnCard likeness={likeness} {...laid} />
        ) : (
          <Face
            title={title}
            edges={laidEdges(deck, palette, laid)}
            angle={cells[cell]?.angle}
            isTiny={isTiny}
          />
        )}
        {!isTiny && <circle class="tag" r={apothem / 5} />}
        {!isTiny && (
          <text font-size={apothem / (laid.piece < 99 ? 4 : 6)} fill="#000">
            {laid.piece + 1}
          </text>
        )}
      </g>
    );
  };
  const held = cells[inHand ?? -1];
  return (
    <div class={held ? "board beside-hand" : "board"}>
      <div class={isZoomed.value ? "zoomed" : undefined} tabIndex={isZoomed.value ? 0 : undefined}>
        <svg
          viewBox={`${left} ${top} ${width} ${height}`}
          role={frameMarks.onTap ? "group" : "img"}
          aria-label={label}
          style={isZoomed.value ? { width: (ZOOMED_SIDE * width) / 96 } : undefined}
        >
          {cells.slice(layout.length).map((cell) => (
            <polygon class="empty" points={corners(cell).join(" ")} />
          ))}
          {deck.frame.map(strip)}
          {layout.map(card)}
          {misfits.map(([cell, side]) => (
            <path class="misfit" transform={atSide(cell, side)} d="M-14,-14 14,14M-14,14 14,-14" />
          ))}
          {held && <polygon class="held" points={corners(held).join(" ")} />}
          <Rings marks={frameMarks} outline={outline} />
        </svg>
      </div>
      {cells.length > MOST_UNZOOMED && (
        <Button class="link" onPress={() => (isZoomed.value = !isZoomed.value)}>
          {isZoomed.value ? "Zoom out" : "Zoom in"}
        </Button>
      )}
    </div>
  );
}
