// Instant Insanity.

import type { Part } from "../../part";
import { SampleCubes } from "../cubes/samples";
import { TowerAnswer, shownStep } from "./answer";
import { Setup, TowerEditor } from "./editor";
import { EXAMPLE, Tower } from "./state";

/** `print` leads to the pages of the set. */
export function towerPart(print: () => void): Part {
  const tower = new Tower();
  const { store } = tower;
  return {
    title: "Instant Insanity",
    lead: "Stack the cubes so that no colour shows twice on any of the four long sides.",
    pieces: "Cubes",
    textHint:
      "A cube to a line, or a list from a program. A line such as “faces: front,right,back,left,top,bottom” gives the order of its six colours.",
    steps: [
      ["enter", "Enter"],
      ["check", "Check"],
      ["lay", "Stack"],
    ],
    start: {
      picture: () => <SampleCubes puzzle="tower" text={EXAMPLE} />,
      ways: [["Tap the cubes in", () => store.go("enter", "setup")]],
    },
    shownStep: () => shownStep(tower),
    store,
    searches: [tower.search, tower.count.search, tower.list.search, tower.design],
    fault: () => tower.fault.value,
    status: () => tower.status(),
    editor: () =>
      store.state.way === "setup" ? <Setup tower={tower} /> : <TowerEditor tower={tower} print={print} />,
    answer: () => <TowerAnswer tower={tower} />,
  };
}
