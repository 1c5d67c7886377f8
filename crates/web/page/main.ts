// The four parts, and the ways between and into them.

import { button, fill } from "./dom";
import { recall, remember, takeLink } from "./memory";
import { Cubes } from "./parts/cubes";
import { Hexagon } from "./parts/hexagon";
import { Make } from "./parts/make";
import { Tiles } from "./parts/tiles";

function find(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

const puzzles = { tiles: new Tiles(), cubes: new Cubes(), hexagon: new Hexagon() };
const make = new Make((name) => {
  const part = puzzles[name];
  return { text: part.source.text, case: "openCase" in part ? part.openCase : 0 };
}, find("#paper"));
const parts = [...Object.values(puzzles), make];
type AnyPart = (typeof parts)[number];

const started = new Set<AnyPart>();
let current: AnyPart = parts.find(({ name }) => name === recall("part")) ?? puzzles.tiles;

function open(part: AnyPart): void {
  current = part;
  remember("part", part.name);
  const tab = (other: AnyPart): Node =>
    button(other.name, () => open(other), { "aria-current": other === part && "page" });
  fill(find("nav"), ...parts.map(tab));
  fill(find("main"), part.element);
  document.body.classList.toggle("making", part === make);
  // What Make prints may have changed in another part.
  if (!started.has(part) || part === make) part.refresh();
  started.add(part);
}

function followLink(): void {
  const link = takeLink();
  const part = parts.find(({ name }) => name === link?.part);
  open(part ?? current);
  if (!link) return;
  if (!part) current.source.say("That link is for a part that this page does not have.");
  else if (link.text === null)
    part.source.say("That link is too long, and was not opened. Ask for the puzzle as a file.");
  else if (link.text) part.source.set(link.text);
}

addEventListener("hashchange", followLink);
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  current.source.open(file);
});
addEventListener("keydown", (event) => {
  const isInField =
    event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
  const key = event.key.toLowerCase();
  if (isInField || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  current.source.travel(event.shiftKey || key === "y");
});
followLink();
