// Building elements. Strings always become text, never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter(isShown));
  return element;
}

function isShown(child: Child): child is Node | string {
  return Boolean(child);
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children, and keeps the focus on the control with the same `data-key`. */
export function fill(parent: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const key = parent.contains(active) ? active?.getAttribute("data-key") : null;
  parent.replaceChildren(...children.filter(isShown));
  if (key)
    parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function button(label: string, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", "data-key": label, ...attributes }, label);
  element.onclick = action;
  return element;
}

export function row(...children: Child[]): HTMLElement {
  return h("div", { class: "row" }, ...children);
}

export function field(label: string, control: HTMLElement): HTMLElement {
  control.dataset.key = label;
  return h("label", { class: "field" }, h("span", {}, label), control);
}

export function choice(
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  action: (value: string) => void,
): HTMLElement {
  const option = ([value, text]: [string, string]): Node =>
    h("option", { value, selected: value === chosen }, text);
  const select = h("select", {}, ...options.map(option));
  select.onchange = () => action(select.value);
  return field(label, select);
}

export function tick(label: string, checked: boolean, action: (checked: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox", checked, "data-key": label });
  box.onchange = () => action(box.checked);
  return h("label", { class: "tick" }, box, label);
}

export function number(
  label: string,
  value: number,
  [min, max]: [number, number],
  action: (value: number) => void,
): HTMLElement {
  const input = h("input", { type: "number", value, min, max, required: true });
  input.onchange = () => input.reportValidity() && action(input.valueAsNumber);
  return field(label, input);
}

/** Buttons of which one is pressed. */
export function switcher<Value>(
  label: string,
  options: [Value, string][],
  chosen: Value,
  action: (value: Value) => void,
): HTMLElement {
  const one = ([value, text]: [Value, string]): Node =>
    button(text, () => action(value), { "aria-pressed": String(value === chosen) });
  return h("div", { class: "switcher", role: "group", "aria-label": label }, ...options.map(one));
}

/** "Previous", "3 of 24", "Next". */
export function stepper(
  noun: string,
  text: string,
  [hasPrevious, hasNext]: [boolean, boolean],
  step: (by: number) => void,
): HTMLElement {
  const arrow = (sign: string, name: string, by: number, isLive: boolean): Node =>
    button(sign, () => isLive && step(by), {
      "aria-label": `${name} ${noun}`,
      "aria-disabled": String(!isLive),
      "data-key": name + noun,
    });
  return h(
    "div",
    { class: "stepper" },
    arrow("‹", "Previous", -1, hasPrevious),
    h("span", { "aria-live": "polite" }, text),
    arrow("›", "Next", 1, hasNext),
  );
}

export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, title), ...children);
}

/** Laying out more than this would freeze the page. */
const MOST_CHARACTERS = 200_000;

export function preformatted(label: string, text: string): HTMLElement {
  const shown = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}\n… and more` : text;
  return h("pre", { tabindex: 0, role: "group", "aria-label": label }, shown);
}

/** A drawing as an image, in which nothing can run. */
export function picture(drawing: string, alt: string): HTMLImageElement {
  return h("img", { class: "drawing", alt, src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(
    new Blob([text], { type: name.endsWith(".svg") ? "image/svg+xml" : "text/plain" }),
  );
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
