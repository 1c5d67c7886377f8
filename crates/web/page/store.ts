// A part's one state. Every change goes through here, and the view only reads it.

import { type ReadonlySignal, type Signal, computed, signal } from "@preact/signals";
import { MOST_FILE_BYTES } from "./memory";
import type { Input, Place, Suspect, Swatch } from "./messages";
import { notice, say } from "./notice";
import { freshName, keep, storedStamp } from "./recent";
import { type Timeline, type Upgrade, restore, store } from "./timeline";

const MOST_UNDOS = 100;
/** Keys struck within this many milliseconds are one edit. */
const TYPING_PAUSE = 700;

export const TOO_LARGE = `This page takes files of up to ${MOST_FILE_BYTES / 1e6} MB. The rotamatch command takes larger ones.`;

/** A designer's comments, which hold only until the puzzle is changed. Stored texts may have the second. */
const CLAIMS = /^# (exactly one distinct solution|a draft: it has a solution).*\n?/gm;

export type Step = "enter" | "check" | "lay";

/** What the step "enter" shows. */
export type Way = "start" | "setup" | "photo" | "pieces" | "text";

/** How far the pieces have been compared with the real ones. */
export interface Checking {
  /** Each piece that was confirmed, as its number and its labels then. */
  confirmed: string[];
  /** What met where a piece did not fit, the likeliest first. */
  doubts: Suspect[];
  /** The piece that has been changed, and stays on the screen until it is confirmed. */
  changed: number | null;
  /** The piece on which the user has put the cursor. On any other it is at the suspect side. */
  chosen: number | null;
}

export interface Common {
  step: Step;
  way: Way;
  /** Its name in the list of recent work, and a mark that changes with every change. */
  work: string;
  stamp: string;
  /** The piece and the side that the next chip fills. */
  cursor: [number, number];
  checking: Checking;
  /** How much of a solution the user wants to see. Until they say, none. */
  reveal: "one" | "all" | null;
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
  return {
    step: "enter",
    way: "start",
    work: "",
    stamp: "",
    cursor: [0, 0],
    checking: { confirmed: [], doubts: [], changed: null, chosen: null },
    reveal: null,
    text: example,
    readable: example,
    palette: [],
    brush: null,
    case: 0,
    editedCase: 0,
  };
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

/** What a store must know of its part. */
export interface Traits<State> {
  /** Brings the rest of a state in line with its text. */
  settle: (state: State, isTyping?: boolean) => State;
  /** What stays the same as long as the puzzle does, whatever its names and comments. */
  identify: (state: State) => string;
  upgrade?: Upgrade;
}

export class Store<State extends Common> {
  readonly timeline: Signal<Timeline<State>>;
  /** Until then no search runs. */
  readonly wasOpened = signal(false);
  /** What the text box was last asked to select. */
  readonly selection = signal<Place | null>(null);
  readonly upgrade: Upgrade;
  private lastKey = 0;
  /** What the browser did not keep, to be said when the part is opened. */
  private loss: string | null = null;
  private hasWarned = false;

  constructor(
    readonly name: string,
    readonly fresh: State,
    private readonly traits: Traits<State>,
  ) {
    this.upgrade = traits.upgrade ?? ((text) => text);
    const restored = restore<State>(name, { ...fresh, way: "pieces" }, this.upgrade);
    const { past = [], present = fresh, future = [] } = restored ?? {};
    this.timeline = signal({ past, present: traits.settle(present), future });
    if (restored?.isCut)
      this.loss = "This browser had no room for the older steps of Undo, so they are gone.";
    if (restored?.isStale) this.loss = "This browser did not keep your last edits, so this is an older text.";
    // What an earlier release stored is not in the list of recent work yet.
    if (restored && !restored.isStale && !present.work && present.text !== fresh.text)
      this.commit(this.timeline.value);
  }

  get state(): State {
    return this.timeline.value.present;
  }

  open(): void {
    this.wasOpened.value = true;
    if (this.loss) say(this.loss);
    this.loss = null;
  }

  /** A change that Undo takes back. */
  edit(change: Partial<State>, isTyping = false): void {
    if ((change.text?.length ?? 0) > MOST_FILE_BYTES) return say(TOO_LARGE);
    const { past, present } = this.timeline.peek();
    const goesOn = isTyping && Date.now() - this.lastKey < TYPING_PAUSE;
    const next = this.withoutStaleClaims(present, this.traits.settle({ ...present, ...change }, isTyping));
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
    this.commit({ ...timeline, present: change.case === undefined ? present : this.traits.settle(present) });
  }

  /** Shows another screen. */
  go(step: Step, way = this.timeline.peek().present.way): void {
    this.adjust({ step, way } as Partial<State>);
  }

  /** Another puzzle altogether, which is new in the list of recent work unless `state` names it there. */
  load(text: string, state: Partial<State> = {}): void {
    const { present } = this.timeline.peek();
    const lines = text.replace(/\r\n?/g, "\n");
    const shown = { step: "enter", way: "pieces", case: 0, ...state } as Partial<State>;
    if (lines === present.text && state.work === undefined) return this.adjust(shown);
    this.edit({ ...this.fresh, readable: present.readable, work: freshName(), ...shown, text: lines });
  }

  private withoutStaleClaims(before: State, next: State): State {
    const text = next.work === before.work ? next.text.replace(CLAIMS, "") : next.text;
    const { identify, settle } = this.traits;
    return text === next.text || identify(before) === identify(next) ? next : settle({ ...next, text });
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
    this.commit({ past, present: this.traits.settle(present), future });
  }

  private commit(timeline: Timeline<State>): void {
    // If another tab has gone on with this puzzle since, each of the two keeps its own.
    const { past, present, future } = this.timeline.peek();
    const stored = storedStamp(this.name, timeline.present.work);
    const isOwn = [timeline.present, present, ...past, ...future].some(({ stamp }) => stamp === stored);
    const work = (stored === undefined || isOwn ? timeline.present.work : "") || freshName();
    const next = { ...timeline, present: { ...timeline.present, work, stamp: freshName() } };
    this.timeline.value = next;
    const isUntouched = [this.fresh.text, ""].includes(next.present.text);
    const isStored = store(this.name, next) && (isUntouched || keep(this.name, next.present));
    if (!isStored && !this.hasWarned)
      say("This browser will not keep this text. Download the puzzle to keep it.");
    this.hasWarned = !isStored;
  }
}
