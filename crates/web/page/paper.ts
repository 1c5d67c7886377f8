// What the browser prints, whether the page's button asks for it or the browser's own menu.

import { sentence } from "./widgets/controls";
import type { Outcome } from "./solvers";

/** The page's policy forbids a drawing's own styles, so `print.css` has them. */
function parsed(svg: string): Element {
  const unstyled = svg.replace(/<style>.*?<\/style>/, "");
  return new DOMParser().parseFromString(unstyled, "image/svg+xml").documentElement;
}

/** `pages` gives the SVG files. They go into the document itself, since a browser waits for no image here. */
export function printOn(paper: Element, pages: () => Outcome<string[]>): void {
  addEventListener("beforeprint", () => {
    const { value, fault } = pages();
    if (value) paper.replaceChildren(...value.map(parsed));
    else paper.textContent = `There is nothing to print. ${sentence(fault.message)}.`;
  });
  addEventListener("afterprint", () => paper.replaceChildren());
}
