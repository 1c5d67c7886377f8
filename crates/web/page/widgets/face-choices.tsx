// Asks in which order a text lists the faces of its cubes, with a small net for each answer.

import type { VNode } from "preact";
import type { FaceChoice } from "../messages";

/** The faces in the order of Colored Cubes. */
export const FACES = ["front", "right", "top", "bottom", "left", "back"];

interface Props {
  choices: FaceChoice[];
  onChoose: (line: string) => void;
}

export function FaceChoices({ choices, onChoose }: Props): VNode | null {
  const choice = ({ line, places }: FaceChoice): VNode => {
    const names = line.replace("faces: ", "").replaceAll(",", ", ");
    return (
      <button aria-label={names} onClick={() => onChoose(line)}>
        <span class="net" aria-hidden="true">
          {FACES.map((face, at) => (
            <span class={`face ${face}`}>{(places[at] ?? 0) + 1}</span>
          ))}
        </span>
        <small>{names}</small>
      </button>
    );
  };
  if (!choices.length) return null;
  return (
    <div class="face-choices" role="group" aria-label="The order of the faces">
      <p class="hint">Choose the net whose numbers show where the first to the sixth colour lie.</p>
      {choices.map(choice)}
    </div>
  );
}
