// What is asked once, before the first card.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { call } from "../../solvers";
import { type Board, BoardChoice } from "../../widgets/board-choice";
import { Button, NamesField, Switcher, Tick } from "../../widgets/controls";
import { Screen } from "../../widgets/screen";
import { startAfresh } from "./edits";
import type { Tiles } from "./state";

export const HALVES: [boolean, string][] = [
  [true, "Cut in halves"],
  [false, "Whole, as colours"],
];

export function Setup({ tiles }: { tiles: Tiles }): VNode {
  const board = useSignal<Board>({ outline: "3x3", sides: 4 });
  const hasHalves = useSignal(true);
  const hasFrame = useSignal(false);
  const typed = useSignal("");
  const usual = hasHalves.value ? "fox, owl, cat, dog" : "red, green, blue, yellow";
  const start = (): void => {
    const names = call("readWords", typed.value.trim() || usual).value ?? [];
    startAfresh(tiles, { board: board.value, hasHalves: hasHalves.value, hasFrame: hasFrame.value, names });
  };
  const actions = (
    <Button class="primary" onPress={start}>
      Enter the cards
    </Button>
  );
  return (
    <Screen name="tiles setup" title="What is on your table?" actions={actions}>
      <BoardChoice board={board.value} onChoose={(chosen) => (board.value = chosen)} />
      <p class="hint">Does a picture's head meet its tail, or does each edge meet its like?</p>
      <Switcher
        label="The pictures are"
        options={HALVES}
        value={hasHalves.value}
        onChange={(value) => (hasHalves.value = value)}
      />
      <NamesField
        label="Name the pictures, with commas between"
        example={usual}
        value={typed.value}
        onChange={(text) => (typed.value = text)}
      />
      <Tick
        label="There is a printed frame"
        value={hasFrame.value}
        onChange={(value) => (hasFrame.value = value)}
      />
    </Screen>
  );
}
