// The boards that can be chosen from a list. The text takes any other.

import { choice } from "./dom";

export interface Board {
  /** As a file names it. */
  outline: string;
  sides: number;
  cells: number;
}

const RECTANGLES = [
  [2, 2],
  [3, 2],
  [3, 3],
  [4, 3],
  [4, 4],
  [5, 4],
  [5, 5],
  [6, 4],
  [6, 6],
  [7, 6],
  [8, 8],
] as const;

const BOARDS: Board[] = [
  ...RECTANGLES.map(([width, height]) => ({
    outline: `${width}x${height}`,
    sides: 4,
    cells: width * height,
  })),
  ...[2, 3, 4, 5].map((n) => ({ outline: `triangle:${n}`, sides: 3, cells: n * n })),
  ...[1, 2, 3].map((n) => ({ outline: `hexagon:${n}`, sides: 3, cells: 6 * n * n })),
  ...[2, 3, 4].map((n) => ({ outline: `hexagon:${n}`, sides: 6, cells: 3 * n * (n - 1) + 1 })),
  ...[3, 4].map((n) => ({ outline: `triangle:${n}`, sides: 6, cells: (n * (n + 1)) / 2 })),
];

function describe({ outline, sides, cells }: Board): string {
  const pieces = `${cells} ${sides === 3 ? "triangles" : sides === 4 ? "squares" : "hexagons"}`;
  if (!outline) return `${pieces}, as drawn`;
  return sides === 4
    ? `${pieces}, ${outline.replace("x", " × ")}`
    : `${pieces} in a ${outline.split(":")[0]}`;
}

export function boardOf({ board, pieces }: { board: string | null; pieces: string[][] }): Board {
  return { outline: board ?? "", sides: pieces[0]?.length ?? 4, cells: pieces.length };
}

export function boardChoice(current: Board, choose: (board: Board) => void): HTMLElement {
  const boards = new Map([...BOARDS, current].map((board) => [describe(board), board]));
  const options = [...boards.keys()].map((name): [string, string] => [name, name]);
  return choice("Board", options, describe(current), (name) => choose(boards.get(name) ?? current));
}
