// A list of states for Undo, and how it is stored.

import { type Shelf, TEXT_VERSION, entry, markUnstored, parsed, recall, remember } from "./memory";

export interface Timeline<State> {
  past: State[];
  present: State;
  future: State[];
}

/** Turns a text of version 1 into one that means the same today. */
export type Upgrade = (text: string) => string;

/** The version of the stored list. That of its texts is `TEXT_VERSION`. */
const VERSION = 2;
/** Characters of past states that are stored, which keeps each edit quick. */
const MOST_STORED = 400_000;

interface Texts {
  text: string;
  readable: string;
}

/** A text, as another with its middle replaced: the lengths that stay at its two ends, and the new middle. */
type Patch = [number, number, string];

/** Version 1 stored whole texts, so that a few steps of a large file filled the storage. */
type Stored<State> = Omit<State, keyof Texts> & Record<keyof Texts, Patch | string>;

interface StoredTimeline<State> {
  version: number;
  past: Stored<State>[];
  present: State;
  future: Stored<State>[];
  /** Whether steps were left out for lack of room. */
  isCut: boolean;
}

function patchFrom(base: string, text: string): Patch {
  if (base === text) return [base.length, 0, ""];
  const shorter = Math.min(base.length, text.length);
  let head = 0;
  while (head < shorter && base[head] === text[head]) head++;
  let tail = 0;
  while (head + tail < shorter && base.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return [head, tail, text.slice(head, text.length - tail)];
}

function patched(base: string, patch: Patch | string): string {
  if (typeof patch === "string") return patch;
  const [head, tail, middle] = patch;
  return base.slice(0, head) + middle + base.slice(base.length - tail);
}

/** Comparing two large texts takes milliseconds, so each state is packed once. */
const packings = new WeakMap<Texts, { base: string; json: string }>();

function packed(state: Texts, base: string): string {
  const known = packings.get(state);
  if (known?.base === base) return known.json;
  const text = patchFrom(base, state.text);
  const json = JSON.stringify({ ...state, text, readable: patchFrom(state.text, state.readable) });
  packings.set(state, { base, json });
  return json;
}

/** The last of `states` that fit, as JSON. Each text is a patch of the next one's. */
function latest(states: Texts[], present: Texts): string[] {
  const kept: string[] = [];
  let room = MOST_STORED;
  let base = present.text;
  for (const state of [...states].reverse()) {
    const json = packed(state, base);
    room -= json.length;
    if (room < 0) break;
    kept.unshift(json);
    base = state.text;
  }
  return kept;
}

function unpacked<State extends Texts>(states: Stored<State>[], base: string): State[] {
  const whole: State[] = [];
  for (const state of [...states].reverse()) {
    base = patched(base, state.text);
    whole.unshift({ ...state, text: base, readable: patched(base, state.readable) } as State);
  }
  return whole;
}

/** The text has a key of its own, which is all that the first releases wrote. */
function storeOn<State extends Texts>(shelf: Shelf, part: string, timeline: Timeline<State>): boolean {
  const { present } = timeline;
  const put = (key: string, value: string | null): boolean => remember(part + key, value, shelf);
  const isStored = put("", present.text) || (put(".timeline", null) && put("", present.text));
  put(".stale", isStored ? null : "true");
  if (!isStored) return false;
  put(".version", TEXT_VERSION);
  const rest = { ...present, text: "", readable: present.readable === present.text ? "" : present.readable };
  const putSteps = (past: string[], future: string[]): boolean => {
    const isCut = past.length + future.length < timeline.past.length + timeline.future.length;
    const head = JSON.stringify({ version: VERSION, isCut, present: rest }).slice(0, -1);
    return put(".timeline", `${head},"past":[${past.join()}],"future":[${future.join()}]}`);
  };
  if (!putSteps(latest(timeline.past, present), latest(timeline.future, present)) && !putSteps([], []))
    put(".timeline", JSON.stringify({ version: VERSION, isCut: true }));
  return true;
}

/** False if the text was not stored for good. */
export function store<State extends Texts>(part: string, timeline: Timeline<State>): boolean {
  const inTab = storeOn("sessionStorage", part, timeline);
  markUnstored(part, !inTab);
  return storeOn("localStorage", part, timeline) && inTab;
}

export interface Restored<State> extends Timeline<State> {
  /** Whether a later text was refused. */
  isStale: boolean;
  /** Whether steps of Undo were. */
  isCut: boolean;
}

/** What was stored, or `null` if nothing was. `defaults` has what an earlier release did not store. */
export function restore<State extends Texts>(
  part: string,
  defaults: State,
  upgrade: Upgrade,
): Restored<State> | null {
  const shelf = recall(part, "sessionStorage") === null ? "localStorage" : "sessionStorage";
  const isStale = entry().unstored?.includes(part) === true || recall(`${part}.stale`, shelf) !== null;
  const text = recall(part, shelf) ?? (isStale ? defaults.text : null);
  if (text === null) return null;
  const stored = parsed<StoredTimeline<State>>(recall(`${part}.timeline`, shelf));
  const { past = [], present, future = [], isCut = false } = (stored.version ?? 0) <= VERSION ? stored : {};
  const isCurrent = recall(`${part}.version`, shelf) === TEXT_VERSION;
  const current = (text: string): string => (isCurrent ? text : upgrade(text));
  const whole = (stored: Partial<State>): State => {
    const state = { ...defaults, ...stored };
    return { ...state, text: current(state.text), readable: current(state.readable) };
  };
  return {
    past: unpacked(past, text).map(whole),
    present: whole({ ...present, text, readable: present?.readable || defaults.readable } as Partial<State>),
    future: unpacked(future, text).map(whole),
    isStale,
    isCut,
  };
}
