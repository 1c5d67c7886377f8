// The list of recent work, which all tabs share. Each puzzle has a key of its own, so that no tab overwrites
// what another has done.

import { keysFrom, parsed, recall, remember } from "./memory";

const MOST_KEPT = 30;

interface Named {
  /** Names the puzzle in the list. */
  work: string;
  /** Changes with every change to the state. */
  stamp: string;
}

export interface Work<State> {
  state: State;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
}

export function freshName(): string {
  return Math.random().toString(36).slice(2);
}

function read<State>(key: string): Partial<Work<State>> {
  return parsed<Work<State>>(recall(key));
}

/** The latest first. */
export function recentWork<State>(part: string): Work<State>[] {
  const all = keysFrom(`work.${part}.`).map((key) => read<State>(key));
  const whole = all.flatMap(({ state, time = 0 }) => (state ? { state, time } : []));
  return whole.sort((a, b) => b.time - a.time);
}

/** The stamp of the state that the list has under this name. */
export function storedStamp(part: string, work: string): string | undefined {
  return read<Named>(`work.${part}.${work}`).state?.stamp;
}

export function forget(part: string, work: string): void {
  remember(`work.${part}.${work}`, null);
}

/** False if the browser refuses. */
export function keep(part: string, state: Named & { text: string; readable: string }): boolean {
  // Mostly the two texts are one, and a large one would not fit twice.
  const readable = state.readable === state.text ? "" : state.readable;
  const work = { state: { ...state, readable }, time: Date.now() };
  const isKept = remember(`work.${part}.${state.work}`, JSON.stringify(work));
  if (keysFrom(`work.${part}.`).length > MOST_KEPT)
    for (const old of recentWork<Named>(part).slice(MOST_KEPT)) forget(part, old.state.work);
  return isKept;
}
