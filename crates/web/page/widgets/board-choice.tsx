// Choosing a board of any shape and size.

import type { VNode } from "preact";
import { call } from "../solvers";
import { Choice } from "./controls";

export interface Board {
  /** As a file names it, unless it is drawn. */
  outline: string | null;
  sides: number;
}

const MOST_PIECES = 1024;
const LONGEST_ROW = 64;

/** Each kind's name, its outline, its pieces' sides, and the size to start from. */
const KINDS: [string, string, number, number][] = [
  ["Squares", "", 4, 3],
  ["Triangles in a triangle", "triangle", 3, 3],
  ["Triangles in a hexagon", "hexagon", 3, 1],
  ["Hexagons in a hexagon", "hexagon", 6, 2],
  ["Hexagons in a triangle", "triangle", 6, 3],
];

/** From 1 on while `fits`, and `current` too. */
function sizes(current: number, fits: (size: number) => boolean): [number, string][] {
  const all = [current];
  for (let size = 1; fits(size); size++) if (size !== current) all.push(size);
  return all.sort((a, b) => a - b).map((size) => [size, String(size)]);
}

const longestSides = new Map<string, number>();

function longestSide(named: string, sides: number): number {
  let side = longestSides.get(named + sides) ?? 0;
  while (
    !longestSides.has(named + sides) &&
    call("countCells", { board: `${named}:${side + 1}`, sides }).value
  )
    side++;
  longestSides.set(named + sides, side);
  return side;
}

export function BoardChoice({
  board: { outline, sides },
  onChoose,
}: {
  board: Board;
  onChoose: (board: Board) => void;
}): VNode {
  const named = /^[a-z]*/.exec(outline ?? "")?.[0] ?? "";
  const [first = 1, second = 1] = outline?.match(/\d+/g)?.map(Number) ?? [];
  const kind = outline === null ? undefined : KINDS.find((kind) => kind[1] === named && kind[2] === sides);
  const kinds = KINDS.map((kind): [typeof kind | undefined, string] => [kind, kind[0]]);
  const chooseKind = (kind?: (typeof KINDS)[number]): void => {
    const [, named, sides, size] = kind ?? [];
    if (sides) onChoose({ outline: named ? `${named}:${size}` : `${size}x${size}`, sides });
  };
  const choose = (outline: string): void => onChoose({ outline, sides });
  const besides = (other: number) => (size: number) => size <= LONGEST_ROW && size * other <= MOST_PIECES;
  return (
    <div class="board-choice">
      <Choice
        label="Board"
        options={kind ? kinds : [...kinds, [undefined, "As drawn"]]}
        value={kind}
        onChange={chooseKind}
      />
      {kind && named && (
        <Choice
          label="Side"
          options={sizes(first, (size) => size <= longestSide(named, sides))}
          value={first}
          onChange={(size) => choose(`${named}:${size}`)}
        />
      )}
      {kind && !named && (
        <Choice
          label="Across"
          options={sizes(first, besides(second))}
          value={first}
          onChange={(size) => choose(`${size}x${second}`)}
        />
      )}
      {kind && !named && (
        <Choice
          label="Down"
          options={sizes(second, besides(first))}
          value={second}
          onChange={(size) => choose(`${first}x${size}`)}
        />
      )}
    </div>
  );
}
