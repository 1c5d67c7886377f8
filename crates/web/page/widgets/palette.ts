// The labels or colours to paint with.

import { button, h } from "../dom";
import type { Swatch } from "../protocol";

/** More buttons than this help nobody. */
const MOST_SHOWN = 120;

export function swatchFor(swatches: Swatch[], name: string): Swatch {
  return swatches.find((swatch) => swatch.name === name) ?? { name, fill: "#fff", ink: "#000" };
}

export function paint<E extends HTMLElement>(element: E, { fill, ink }: Swatch): E {
  element.style.background = fill;
  element.style.color = ink;
  return element;
}

export function palette(
  label: string,
  swatches: Swatch[],
  brush: string,
  choose: (name: string) => void,
): HTMLElement {
  const chip = (swatch: Swatch): Node => {
    const attributes = { "aria-pressed": String(swatch.name === brush), "data-key": `brush ${swatch.name}` };
    return paint(
      button(swatch.name, () => choose(swatch.name), attributes),
      swatch,
    );
  };
  return h(
    "div",
    { class: "palette", role: "group", "aria-label": label },
    ...swatches.slice(0, MOST_SHOWN).map(chip),
  );
}

/** A box for a new name. It outlives the editor round it, so that typing is never cut off. */
export function namer(label: string, add: (name: string) => void): HTMLElement {
  const input = h("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: 40,
    autocapitalize: "off",
    "data-key": label,
  });
  const submit = (): void => {
    const name = input.value.trim();
    input.value = "";
    if (name) add(name);
  };
  input.onkeydown = (event) => void (event.key === "Enter" && submit());
  return h("div", { class: "row namer" }, input, button("Add", submit));
}
