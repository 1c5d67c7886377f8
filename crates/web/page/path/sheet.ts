// The pieces of a puzzle as its owner enters and checks them, be they cards or cubes.

import type { VNode } from "preact";
import type { AnyStore, Common } from "../store";
import type { Edge, Marks } from "../widgets/piece";

/** A card, a cube or the frame. */
export interface Item {
  title: string;
  /** What the user calls such a thing. */
  noun: string;
  /** `null` for what is not entered yet. */
  labels: (string | null)[];
  /** The order in which its sides are entered, unless that is the order of `labels`. */
  order?: number[];
  /** Whether it is drawn as it really is, so that only what it was read as can be wrong. */
  isPhotographed?: boolean;
}

export interface Chip {
  label: string;
  edge: Edge;
  /** What stands in place of its words. */
  picture?: VNode;
}

export interface Sheet {
  store: AnyStore;
  items: Item[];
  /** The chips in groups that belong together, such as the two halves of a picture. */
  chips: (item: number) => Chip[][];
  draw: (item: number, marks: Marks) => VNode;
  /** Gives an item these labels, and makes the other `change` in the same step of Undo. */
  set: (item: number, labels: (string | null)[], change: Partial<Common>) => void;
}

export function blanksIn(items: Item[]): number {
  return items.flatMap(({ labels }) => labels).filter((label) => label === null).length;
}

export function withLabel({ labels }: Item, side: number, label: string): (string | null)[] {
  return labels.map((own, at) => (at === side ? label : own));
}

/** The rows with a number for each name, as they first appear. That stays the same when a name changes. */
export function numbered(rows: (string | null)[][]): (number | null)[][] {
  const numbers = new Map<string, number>();
  const number = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
  return rows.map((row) => row.map((name) => (name === null ? null : number(name))));
}
