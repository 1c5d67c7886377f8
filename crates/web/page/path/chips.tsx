// A button for each thing that an edge or a face can show.

import type { VNode } from "preact";
import { MOST_CHIPS, painted } from "../widgets/palette";
import { Emblem } from "../widgets/piece";
import type { Chip } from "./sheet";

export function Chips({ groups, onChoose }: { groups: Chip[][]; onChoose: (label: string) => void }): VNode {
  const chip = ({ label, edge: { swatch, lines, half }, picture }: Chip): VNode => (
    <button
      style={swatch && !picture ? painted(swatch) : undefined}
      aria-label={swatch?.name}
      onClick={() => onChoose(label)}
    >
      {half && !picture && (
        <svg viewBox="-7 -1 14 10" aria-hidden="true">
          <Emblem half={half} size={6} y={0} ink="currentColor" />
        </svg>
      )}
      {picture ?? lines.join(" ")}
    </button>
  );
  return (
    <div class="chips" role="group" aria-label="What it shows">
      {groups.slice(0, MOST_CHIPS).map((group) => (
        <div>{group.map(chip)}</div>
      ))}
    </div>
  );
}
