// The person's own cards, and parts of them.

import type { VNode } from "preact";
import type { Deck, Laid } from "../../../messages";
import { EdgeField, type Marks, Rings, measures, sideName } from "../../../widgets/piece";
import { pictureOf } from "../model";
import { type Likeness, likenessOf } from "./album";

const [HALF] = measures(4);
/** How far the part of a card that belongs to one edge reaches in, and to each side. */
const DEPTH = 0.85 * HALF;
const REACH = 0.7 * HALF;

/** An edge of a photographed card. */
export interface Seen {
  card: number;
  side: number;
  likeness: Likeness;
}

/** The edges that are taken to show `label`, the surest first. */
export function edgesShowing({ cards }: Deck, label: string | undefined): Seen[] {
  const rank = ({ likeness, side }: Seen): number => likeness.sides[side]?.rank ?? 0;
  const ofCard = cards.flatMap((own, card) => {
    const likeness = own.edges.includes(label ?? "") && likenessOf(own);
    return likeness
      ? own.edges.flatMap((shown, side) => (shown === label ? { card, side, likeness } : []))
      : [];
  });
  return ofCard.sort((a, b) => rank(a) - rank(b));
}

/** A card round the origin, as it lies. */
export function OwnCard({ likeness, turn, flipped }: { likeness: Likeness } & Omit<Laid, "piece">): VNode {
  const square = { x: -HALF, y: -HALF, width: 2 * HALF, height: 2 * HALF };
  return (
    <g transform={`rotate(${90 * turn}) scale(${flipped ? -1 : 1} 1)`}>
      <image href={likeness.face} {...square} />
      <rect class="field" fill="none" {...square} />
    </g>
  );
}

/** The part of a card at one edge, with that edge on top. In a drawing, it hangs from the origin. */
export function Snippet({ seen: { likeness, side } }: { seen: Seen }): VNode {
  const view = `${-REACH} ${-HALF} ${2 * REACH} ${DEPTH}`;
  return (
    <svg class="snippet" x={-REACH} width={2 * REACH} height={DEPTH} viewBox={view} aria-hidden="true">
      <OwnCard likeness={likeness} turn={-side} flipped={false} />
    </svg>
  );
}

/** The card in hand, and where it lies in the photograph. */
export function CardAndPlace({
  likeness,
  laid,
  title,
}: {
  likeness: Likeness;
  laid: Laid;
  title: string;
}): VNode {
  const { photo, place } = likeness;
  const extent = (axis: 0 | 1): [number, number] => {
    const all = (photo.reading?.places ?? []).flat().map((corner) => corner[axis]);
    const length = Math.max(...all) - Math.min(...all);
    return [Math.min(...all) - 0.04 * length, 1.08 * length];
  };
  const [left, width] = extent(0);
  const [top, height] = extent(1);
  return (
    <>
      <svg class="own" viewBox={`${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}`} role="img" aria-label={title}>
        <OwnCard likeness={likeness} {...laid} />
      </svg>
      <svg
        class="own"
        viewBox={`${left} ${top} ${width} ${height}`}
        role="img"
        aria-label={`${title} in the photograph`}
      >
        <image href={photo.picture} width={photo.width} height={photo.height} />
        <path class="veil" d={`M0,0H${photo.width}V${photo.height}H0Z M${place.join(" ")}Z`} />
        <polygon class="spot" points={place.join(" ")} />
      </svg>
    </>
  );
}

interface Props {
  deck: Deck;
  card: number;
  likeness: Likeness;
  title: string;
  marks: Marks;
}

/** A card, and against each of its edges one that should fit. A misread edge shows as a broken picture. */
export function CardWithMates({ deck, card, likeness, title, marks }: Props): VNode {
  const outline = (side: number): { points: string; transform: string } => ({
    points: [-REACH, -HALF - DEPTH, REACH, -HALF - DEPTH, REACH, -REACH, -REACH, -REACH].join(" "),
    transform: `rotate(${90 * side})`,
  });
  const mate = (label: string | null, side: number): VNode => {
    const wanted = pictureOf(deck, label)?.find((other) => other !== label) ?? label ?? undefined;
    const seen = edgesShowing(deck, wanted).find((other) => other.card !== card || other.side !== side);
    const swatch = label === null ? null : { name: label, fill: "#0000", ink: "", hatching: 0 };
    const place = `${title}, ${sideName(4, side)}`;
    return (
      <EdgeField place={place} edge={{ swatch, lines: [] }} side={side} marks={marks} {...outline(side)}>
        {seen && (
          <g transform={`translate(0 ${-HALF}) rotate(180)`}>
            <Snippet seen={seen} />
          </g>
        )}
      </EdgeField>
    );
  };
  const reach = HALF + DEPTH + 3;
  return (
    <figure class="piece with-mates">
      <svg viewBox={`${-reach} ${-reach} ${2 * reach} ${2 * reach}`} role="group" aria-label={title}>
        <OwnCard likeness={likeness} turn={0} flipped={false} />
        {deck.cards[card]?.edges.map(mate)}
        <Rings marks={marks} outline={outline} />
      </svg>
      <figcaption>{title}</figcaption>
    </figure>
  );
}
