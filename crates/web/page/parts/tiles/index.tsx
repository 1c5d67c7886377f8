// Edge-matching puzzles.

import type { Part } from "../../part";
import { Button } from "../../widgets/controls";
import { TilesAnswer } from "./answer";
import { Editor } from "./editor";
import { Tiles } from "./state";

export function tilesPart(): Part {
  const tiles = new Tiles();
  // A small puzzle without a solution is checked for a typo instead.
  const mayBeHopeless = (): boolean => {
    const answer = tiles.answer.value;
    return (
      tiles.isReady.value &&
      tiles.progress.value.task !== "best" &&
      !answer?.solved &&
      !answer?.invitesRepairs
    );
  };
  return {
    title: "Edge-matching puzzles",
    lead: "Enter the cards on your table, and see where each one goes.",
    editorName: "Cards",
    textHint:
      "A card to a line, its edges clockwise from the top. Paste from a spreadsheet or a program, or drop a file.",
    store: tiles.store,
    searches: [tiles.search, tiles.repairs],
    fault: () => tiles.text.fault.value,
    status: () => tiles.status(),
    editor: () => <Editor tiles={tiles} />,
    answer: () => <TilesAnswer tiles={tiles} />,
    shortcut: () =>
      mayBeHopeless() && (
        <Button label="Look for the best board" onPress={() => tiles.ask("best")}>
          Best board
        </Button>
      ),
  };
}
