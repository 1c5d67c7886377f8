// The names to paint with, and the box that adds, renames and removes them.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Swatch } from "../messages";
import { say } from "../notice";
import { Button } from "./controls";

/** More buttons than this help nobody. */
export const MOST_CHIPS = 120;

export function swatchFor(swatches: Swatch[], name: string): Swatch {
  return swatches.find((swatch) => swatch.name === name) ?? { name, fill: "#fff", ink: "#000", hatching: 0 };
}

/** A colour that could be taken for another is hatched, as in the drawings. */
export function painted({ fill, ink, hatching }: Swatch): { background: string; color: string } {
  const gap = hatching > 4 ? 12 : 6;
  const lines = `repeating-linear-gradient(${45 * hatching}deg, #0000 0 ${gap}px, #80808066 0 ${gap + 2}px)`;
  return { background: hatching ? `${lines}, ${fill}` : fill, color: ink };
}

/** A size at which no word of `name` must break, in a box that is its container. */
export function fittingSize(name: string): string {
  const longest = Math.max(...name.split(/[ -]/).map((word) => [...word].length));
  return `min(0.85rem, ${Math.floor(135 / Math.max(longest, 1))}cqw)`;
}

/** `palette` in its order, without what `isKept` refuses, and then the `present` names that are new. */
export function merged(
  palette: Swatch[],
  present: Swatch[],
  isKept: (name: string) => boolean = () => false,
): Swatch[] {
  const known = new Set(palette.map(({ name }) => name));
  const now = new Map(present.map((swatch) => [swatch.name, swatch]));
  const kept = palette.flatMap((swatch) => now.get(swatch.name) ?? (isKept(swatch.name) ? swatch : []));
  return [...kept, ...present.filter(({ name }) => !known.has(name))];
}

export interface Chip {
  swatch: Swatch;
  brush: string | null;
}

export function Palette({
  label,
  chips,
  brush,
  onChoose,
}: {
  label: string;
  chips: Chip[];
  brush: string | null;
  onChoose: (brush: string | null) => void;
}): VNode {
  return (
    <div class="palette" role="group" aria-label={label}>
      {chips.slice(0, MOST_CHIPS).map((chip) => (
        <button
          style={painted(chip.swatch)}
          aria-pressed={chip.brush === brush}
          onClick={() => onChoose(chip.brush)}
        >
          {chip.swatch.name}
        </button>
      ))}
    </div>
  );
}

interface NamerProps {
  label: string;
  /** How far Rename reaches, in words that can follow it. */
  reach: string;
  /** What Rename and Remove apply to. */
  chosen: string | null;
  onAdd: (name: string) => void;
  onRename: (name: string) => void;
  onRemove: () => void;
}

export function Namer({ label, reach, chosen, onAdd, onRename, onRemove }: NamerProps): VNode {
  const typed = useSignal("");
  const submit = (action: (name: string) => void): void => {
    const name = typed.value.trim();
    typed.value = "";
    if (name) action(name);
    else say("First type a name in the box.");
  };
  return (
    <div class="namer">
      <input
        aria-label={label}
        placeholder={label}
        maxLength={40}
        autocapitalize="off"
        value={typed.value}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && submit(onAdd)}
      />
      <Button onPress={() => submit(onAdd)}>Add</Button>
      <div class="row">
        <Button class="link" isOff={chosen === null} onPress={() => submit(onRename)}>
          Rename the chosen one {reach}
        </Button>
        <Button class="link" isOff={chosen === null} onPress={onRemove}>
          Remove it
        </Button>
      </div>
    </div>
  );
}
