// A part's one state. Every change goes through here, and the view only reads it.

import { type ReadonlySignal, type Signal, computed, signal } from "@preact/signals";
import { MOST_FILE_BYTES, recall } from "./memory";
import type { Input, Place, Swatch } from "./messages";
import { notice, say } from "./notice";
import { type Timeline, type Upgrade, restore, store } from "./timeline";

const MOST_UNDOS = 100;
/** Keys struck within this many milliseconds are one edit. */
const TYPING_PAUSE = 700;

export const TOO_LARGE = `This page takes files of up to ${MOST_FILE_BYTES / 1e6} MB. The rotamatch command takes larger ones.`;

export interface Common {
  text: string;
  /** The last text that could be read, which is what the editor shows. */
  readable: string;
  /** Each name in the order of its coming, with the colour that it keeps. */
  palette: Swatch[];
  /** The name that a tap paints with. */
  brush: string | null;
  /** The open case, and the one that was open when this state was made. Both count from 0. */
  case: number;
  editedCase: number;
}

export function common(example: string): Common {
  return { text: example, readable: example, palette: [], brush: null, case: 0, editedCase: 0 };
}

export function inputOf(state: Common, text = state.readable): Input {
  return { text, palette: state.palette, case: state.case };
}

/** A signal that changes only when its content does. */
export function steady<Value>(compute: () => Value): ReadonlySignal<Value> {
  const json = computed(() => JSON.stringify(compute()));
  return computed(() => JSON.parse(json.value) as Value);
}

/** A store, as the views that all parts share see it. */
export type AnyStore = Pick<Store<Common>, keyof Store<Common>>;

export class Store<State extends Common> {
  readonly timeline: Signal<Timeline<State>>;
  /** Until then no search runs. */
  readonly wasOpened = signal(false);
  readonly showsText = signal(false);
  /** What the text box was last asked to select. */
  readonly selection = signal<Place | null>(null);
  private lastKey = 0;
  /** The text that all tabs share, as this one last saw it. */
  private shared: string | null;
  private isStale: boolean;
  private hasWarned = false;

  /** `settle` brings the rest of a state in line with its text. */
  constructor(
    readonly name: string,
    readonly fresh: State,
    private readonly settle: (state: State, isTyping?: boolean) => State,
    readonly upgrade: Upgrade = (text) => text,
  ) {
    const { isStale, ...timeline } = restore(name, fresh, upgrade);
    this.timeline = signal({ ...timeline, present: settle(timeline.present) });
    this.shared = recall(name);
    this.isStale = isStale;
  }

  get state(): State {
    return this.timeline.value.present;
  }

  open(): void {
    this.wasOpened.value = true;
    if (this.isStale) say("This browser did not keep your last edits, so this is an older text.");
    this.isStale = false;
  }

  /** A change that Undo takes back. */
  edit(change: Partial<State>, isTyping = false): void {
    if ((change.text?.length ?? 0) > MOST_FILE_BYTES) return say(TOO_LARGE);
    const { past, present } = this.timeline.peek();
    const goesOn = isTyping && Date.now() - this.lastKey < TYPING_PAUSE;
    const next = this.settle({ ...present, ...change }, isTyping);
    if (JSON.stringify(next) === JSON.stringify(present)) return;
    this.lastKey = isTyping ? Date.now() : 0;
    notice.value = null;
    this.commit({
      past: goesOn ? past : [...past, present].slice(-MOST_UNDOS),
      present: { ...next, editedCase: next.case },
      future: [],
    });
  }

  /** A change to what is shown or chosen, which is no step for Undo. */
  adjust(change: Partial<State>): void {
    const timeline = this.timeline.peek();
    const present = { ...timeline.present, ...change };
    this.commit({ ...timeline, present: change.case === undefined ? present : this.settle(present) });
  }

  /** Another puzzle altogether. */
  load(text: string, openCase = 0): void {
    const present = this.timeline.peek().present;
    const lines = text.replace(/\r\n?/g, "\n");
    if (lines === present.text) this.adjust({ case: openCase } as Partial<State>);
    else this.edit({ ...this.fresh, text: lines, readable: present.readable, case: openCase });
  }

  undo(): void {
    const { past, present, future } = this.timeline.peek();
    const [before] = past.slice(-1);
    if (before) this.travel(past.slice(0, -1), before, [...future, { ...present, case: present.editedCase }]);
  }

  redo(): void {
    const { past, present, future } = this.timeline.peek();
    const [after] = future.slice(-1);
    if (after) this.travel([...past, present], after, future.slice(0, -1));
  }

  private travel(past: State[], present: State, future: State[]): void {
    this.lastKey = 0;
    this.commit({ past, present: this.settle(present), future });
  }

  private commit(timeline: Timeline<State>): void {
    // What another tab has stored since must not be lost, so it becomes the oldest step of Undo.
    const text = recall(this.name);
    const isKnown =
      text === this.shared || [...timeline.past, timeline.present].some((state) => state.text === text);
    if (text !== null && !isKnown)
      timeline = { ...timeline, past: [{ ...this.fresh, text }, ...timeline.past] };
    this.timeline.value = timeline;
    const isStored = store(this.name, timeline);
    this.shared = recall(this.name);
    if (!isStored && !this.hasWarned)
      say("This browser will not keep this text. Download the puzzle to keep it.");
    this.hasWarned = !isStored;
  }
}
