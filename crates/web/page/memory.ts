// What outlasts a reload: the browser's storage, and links.

export const MOST_FILE_BYTES = 2_000_000;
export const MOST_LINK_LENGTH = 100_000;

/** The version of the texts in links and in the storage. Those that have none are of version 1. */
export const TEXT_VERSION = "2";

/** A tab has its own work over a reload, and a new tab starts from the last work of any. */
export type Shelf = "sessionStorage" | "localStorage";

export function recall(key: string, shelf: Shelf = "localStorage"): string | null {
  try {
    return window[shelf].getItem(`rotamatch.${key}`);
  } catch {
    return null;
  }
}

/** False if the browser refuses, as it may in a private window or when it is full. */
export function remember(key: string, value: string | null, shelf: Shelf = "localStorage"): boolean {
  try {
    if (value === null) window[shelf].removeItem(`rotamatch.${key}`);
    else window[shelf].setItem(`rotamatch.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** The keys of the browser's storage that start with `prefix`. */
export function keysFrom(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`rotamatch.${prefix}`));
    return keys.map((key) => key.slice("rotamatch.".length));
  } catch {
    return [];
  }
}

/** Whether anything that this tab can see in the storage has `text` in it. */
export function isMentioned(text: string): boolean {
  const mentions = (shelf: Storage): boolean =>
    Object.keys(shelf).some((key) => key.startsWith("rotamatch.") && shelf.getItem(key)?.includes(text));
  return [sessionStorage, localStorage].some(mentions);
}

/** What `text` holds as JSON. Damaged or missing JSON holds nothing. */
export function parsed<Value extends object>(text: string | null): Partial<Value> {
  try {
    return { ...(JSON.parse(text ?? "{}") as Value) };
  } catch {
    return {};
  }
}

/** What an entry of the tab's history holds. */
export interface Entry {
  /** The parts whose last text was refused. The history takes that when the storage takes nothing. */
  unstored?: string[];
  /** The screen that it shows, and that of the entry before it. */
  screen?: string;
  before?: string;
}

export function entry(): Entry {
  return { ...(history.state as Entry | null) };
}

export function markUnstored(part: string, isUnstored: boolean): void {
  const { unstored = [] } = entry();
  const others = unstored.filter((other) => other !== part);
  if (isUnstored !== unstored.includes(part))
    history.replaceState({ ...entry(), unstored: isUnstored ? [...others, part] : others }, "");
}

export interface Link {
  part: string;
  text: string;
  /** From 0. */
  case: number;
  /** What only its part knows. */
  fields: URLSearchParams;
}

/** The puzzle goes after the `#`, which a browser never sends to a host. */
export function linkTo(link: Link): string {
  const fields = new URLSearchParams({ part: link.part, v: TEXT_VERSION, text: link.text });
  link.fields.forEach((value, name) => fields.set(name, value));
  if (link.case > 0) fields.set("case", String(link.case + 1));
  return `${location.href.split("#")[0]}#${fields}`;
}

/** Takes the link out of the address, so that a reload keeps later edits. */
export function takeLink(): (Link & { isTooLong: boolean }) | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const part = fields.get("part");
  const isTooLong = location.hash.length > MOST_LINK_LENGTH;
  if (part === null) return null;
  history.replaceState(history.state, "", location.href.split("#")[0]);
  const number = Number(/^\d{1,9}$/.exec(fields.get("case") ?? "")?.[0] ?? 1);
  return { part, text: fields.get("text") ?? "", case: Math.max(number - 1, 0), fields, isTooLong };
}
