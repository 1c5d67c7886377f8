// A list of states for Undo, and how it is stored.

import { type Shelf, TEXT_VERSION, markUnstored, recall, remember, unstored } from "./memory";

export interface Timeline<State> {
  past: State[];
  present: State;
  future: State[];
}

/** Turns a text of version 1 into one that means the same today. */
export type Upgrade = (text: string) => string;

/** The version of the stored list. That of its texts is `TEXT_VERSION`. */
const VERSION = 1;
/** Characters of past states that are stored, which keeps each edit quick. */
const MOST_STORED = 400_000;

interface Texts {
  text: string;
  readable: string;
}

/** The last of `states` that fit. */
function latest<State extends Texts>(states: State[]): State[] {
  let [first, room] = [states.length, MOST_STORED];
  while (first > 0 && (room -= JSON.stringify(states[first - 1]).length) > 0) first--;
  return states.slice(first);
}

/** The text has a key of its own, which is all that earlier releases wrote. */
function storeOn<State extends Texts>(
  shelf: Shelf,
  part: string,
  { past, present, future }: Timeline<State>,
): boolean {
  const put = (key: string, value: string | null): boolean => remember(part + key, value, shelf);
  const isStored = put("", present.text) || (put(".timeline", null) && put("", present.text));
  if (isStored) put(".version", TEXT_VERSION);
  put(".stale", isStored ? null : "true");
  const rest = { ...present, text: "", readable: present.readable === present.text ? "" : present.readable };
  const timeline = (past: State[], future: State[]): string =>
    JSON.stringify({ version: VERSION, past, present: rest, future });
  if (
    isStored &&
    !put(".timeline", timeline(latest(past), latest(future))) &&
    !put(".timeline", timeline([], []))
  )
    put(".timeline", null);
  return isStored;
}

/** False if the text was not stored for good. */
export function store<State extends Texts>(part: string, timeline: Timeline<State>): boolean {
  const inTab = storeOn("sessionStorage", part, timeline);
  markUnstored(part, !inTab);
  return storeOn("localStorage", part, timeline) && inTab;
}

/** What was stored, with `fresh` for all that was not, and whether a later text was refused. */
export function restore<State extends Texts>(
  part: string,
  fresh: State,
  upgrade: Upgrade,
): Timeline<State> & { isStale: boolean } {
  const shelf = recall(part, "sessionStorage") === null ? "localStorage" : "sessionStorage";
  let stored: Partial<Timeline<State>> & { version?: number } = {};
  try {
    stored = { ...(JSON.parse(recall(`${part}.timeline`, shelf) ?? "{}") as object) };
  } catch {
    // The text alone still opens.
  }
  const { past = [], present, future = [] } = stored.version === VERSION ? stored : {};
  const isCurrent = recall(`${part}.version`, shelf) === TEXT_VERSION;
  const current = (text: string): string => (isCurrent ? text : upgrade(text));
  const whole = (stored?: State): State => {
    const state = { ...fresh, ...stored };
    return { ...state, text: current(state.text), readable: current(state.readable) };
  };
  return {
    past: past.map(whole),
    present: {
      ...whole(present),
      text: current(recall(part, shelf) ?? fresh.text),
      readable: current(present?.readable || fresh.readable),
    },
    future: future.map(whole),
    isStale: unstored().includes(part) || recall(`${part}.stale`, shelf) !== null,
  };
}
