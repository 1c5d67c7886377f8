// The parts, and the ways between and into them.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type VNode, render } from "preact";
import { openFile, openedPicture } from "./files";
import { Shell, isFirstScreen } from "./shell";
import { TEXT_VERSION, recall, remember, takeLink } from "./memory";
import { followHistory } from "./navigation";
import { say } from "./notice";
import { printOn } from "./paper";
import type { Part } from "./part";
import { cubesPart } from "./parts/cubes";
import { hexagonPart } from "./parts/hexagon";
import { makePart } from "./parts/make";
import { tilesPart } from "./parts/tiles";
import { towerPart } from "./parts/tower";
import type { Step, Way } from "./store";
import { load } from "./solvers";

const OLDEST = "Chrome 97, Firefox 113 or Safari 16.4";

function show(selector: string, view: VNode): void {
  const place = document.querySelector(selector);
  place?.replaceChildren();
  if (place) render(view, place);
}

function start(): void {
  const printTower = (): void => {
    batch(() => {
      make.choose("tower");
      open(make);
    });
  };
  const puzzles = {
    tiles: tilesPart(),
    cubes: cubesPart(),
    hexagon: hexagonPart(),
    tower: towerPart(printTower),
  };
  const make = makePart(puzzles);
  const parts: Part[] = [...Object.values(puzzles), make];
  const named = (name?: string | null): Part | undefined => parts.find(({ store }) => store.name === name);
  const current = signal(named(recall("part", "sessionStorage") ?? recall("part")) ?? puzzles.tiles);

  const open = (part: Part): void => {
    current.value = part;
    part.store.open();
    remember("part", part.store.name);
    remember("part", part.store.name, "sessionStorage");
  };
  const followLink = (): void => {
    const link = takeLink();
    const part = named(link?.part);
    if (part && link?.text && !link.isTooLong) {
      const isCurrent = link.fields.get("v") === TEXT_VERSION;
      part.store.load(isCurrent ? link.text : part.store.upgrade(link.text), {
        case: link.case,
        step: "lay",
      });
      part.linked?.read(link.fields);
    }
    open(part ?? current.value);
    if (link && !part) say("That link is for a part that this page does not have.");
    if (link?.isTooLong) say("That link is too long, and was not opened. Ask for the puzzle as a file.");
  };

  addEventListener("hashchange", () => batch(followLink));
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    openFile(current.value.store, file);
  });
  addEventListener("keydown", (event) => {
    const isInField =
      event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
    const key = event.key.toLowerCase();
    if (isInField || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (event.shiftKey || key === "y") current.value.store.redo();
    else current.value.store.undo();
  });
  followLink();
  const screen = computed(() => {
    const { name, state } = current.value.store;
    return [name, state.step, state.way].join(" ");
  });
  followHistory(screen, (wanted) => {
    const [name, step, way] = wanted.split(" ");
    const part = named(name) ?? current.value;
    batch(() => {
      part.store.go(step as Step, way as Way);
      open(part);
    });
  });
  effect(() => {
    if (openedPicture.value) untracked(() => open(puzzles.tiles));
  });
  effect(() => {
    document.body.classList.toggle("under-way", !isFirstScreen(current.value));
  });

  const Tabs = (): VNode => (
    <>
      {parts.map((part) => (
        <button aria-current={part === current.value ? "page" : undefined} onClick={() => open(part)}>
          {part.store.name}
        </button>
      ))}
    </>
  );
  const Current = (): VNode => <Shell key={current.value.store.name} part={current.value} />;
  show("nav", <Tabs />);
  show("main", <Current />);
  const paper = document.querySelector("#paper");
  if (paper) printOn(paper, () => make.pagesOf(current.value));
}

load().then(start, (error: Error) =>
  show(
    "main",
    <p role="alert">
      This page needs at least {OLDEST}. This browser will not do: {error.message}.
    </p>,
  ),
);
