// The state of Make: the form for a design, and what is to be printed.

import { type ReadonlySignal, batch, computed, effect, signal, untracked } from "@preact/signals";
import { recall, remember } from "../../memory";
import type { Input, Key, Order, Printout, Puzzle } from "../../messages";
import { type Part, type Status, badText } from "../../part";
import { Search } from "../../search";
import { type Outcome, call, faultOf } from "../../solvers";
import { type AnyStore, type Common, Store, common, inputOf, steady } from "../../store";
import { sentence } from "../../widgets/controls";
import { BLANK, TilesText, identifyTiles, settleTiles } from "../tiles/model";
import example from "./example.txt";
import { type Form, formOf, orderOf } from "./form";

const MOST_PAGES = 200;
export const SIDES_MM: [number, number] = [10, 170];

/** The designer's two comments. The second goes when the puzzle is changed. */
const LEVEL = /^# rotamatch generate tiles .* --difficulty (easy|medium|hard) /m;
const DIFFICULTY = /^# exactly one distinct solution; difficulty ([^;]+);/m;

interface MakeState extends Common {
  /** Until it is changed, the form shows the puzzle in the text. One from an earlier release lacks fields. */
  form: Partial<Form> | null;
  /** Whether the form has been changed since the puzzle was made. */
  isFormNewer: boolean;
  /** What the designer said of the puzzle. */
  notes: string[];
  /** Another part whose puzzle is to be printed. */
  subject: Puzzle | null;
}

interface Subject {
  puzzle: Puzzle;
  input: Input;
}

function subjectIn({ state }: AnyStore, puzzle: Puzzle): Subject | null {
  return state.text === state.readable ? { puzzle, input: inputOf(state) } : null;
}

function hasBlanks({ puzzle, input }: Subject): boolean {
  if (puzzle !== "tiles")
    return call("readCase", { puzzle, input }).value?.rows.flat().includes(BLANK) ?? false;
  const deck = call("readTiles", input).value?.deck;
  return !!deck && (deck.cards.some(({ edges }) => edges.includes(null)) || deck.frame.includes(BLANK));
}

export class Make {
  readonly store = new Store<MakeState>(
    "make",
    { ...common(example), way: "pieces", form: null, isFormNewer: false, notes: [], subject: null },
    { settle: settleTiles, identify: identifyTiles },
  );
  readonly text = new TilesText(this.store);
  readonly sideMm = signal(Number(recall("side")) || 40);
  readonly lowInk = signal(recall("low-ink") === "true");
  private readonly order = signal<Order | null>(null);
  readonly design = new Search(() => this.order.value && { design: this.order.value });
  /** The search for the answer key. */
  readonly search: Search;
  readonly printout: ReadonlySignal<Outcome<Printout> | null>;

  readonly form = computed((): Form => ({ ...formOf(this.text.model.value), ...this.store.state.form }));

  /** What the designer found, for as long as that holds. */
  readonly facts = computed((): string[] => {
    const { subject, text, notes } = this.store.state;
    const layouts = DIFFICULTY.exec(text)?.[1];
    if (subject || !layouts) return [];
    const level = LEVEL.exec(text)?.[1];
    const figure = layouts.replace(/\d{4,}/, (digits) => Number(digits).toLocaleString("en"));
    return level ? [`level reached: ${level}, with a difficulty of ${figure}`, ...notes] : notes;
  });

  private readonly subject = steady((): Subject | null => {
    const puzzle = this.store.state.subject;
    if (!this.store.wasOpened.value) return null;
    return puzzle ? subjectIn(this.parts[puzzle].store, puzzle) : subjectIn(this.store, "tiles");
  });
  private readonly hasBlanks = computed(() => !!this.subject.value && hasBlanks(this.subject.value));

  private readonly key = steady((): Key | null => {
    const { answer, solutions, isAll } = this.search.result.value;
    if (solutions[0])
      return { solution: solutions[0].json, isOnlyOne: solutions.length > 1 ? false : isAll || null };
    if (!answer?.solved) return null;
    const target = answer.plan?.target.map(({ name }) => name);
    return { solution: target ? JSON.stringify(target) : answer.json, isOnlyOne: true };
  });

  constructor(readonly parts: Record<Puzzle, Part>) {
    this.search = new Search(() => {
      if (!this.subject.value || this.hasBlanks.value) return null;
      const { puzzle, input } = this.subject.value;
      if (puzzle === "tiles") return { tiles: { input, task: "key" } };
      return puzzle === "tower" ? { tower: { input, task: "key" } } : { case: { puzzle, input } };
    });
    this.printout = computed(() => this.printed(this.subject.value, this.key.value));
    effect(() => {
      const { status, design, notes = [], fault } = this.design.result.value;
      if (design && !fault && status !== "running") untracked(() => this.adopt(design, notes));
    });
    effect(() => {
      remember("side", String(this.sideMm.value));
      remember("low-ink", String(this.lowInk.value));
    });
  }

  private printed(subject: Subject | null, key: Key | null): Outcome<Printout> | null {
    if (!subject) return null;
    const printed = call("print", { ...subject, sideMm: this.sideMm.value, lowInk: this.lowInk.value, key });
    const count = printed.value?.pages.length ?? 0;
    if (count <= MOST_PAGES) return printed;
    return { fault: faultOf(`that takes ${count} pages, and at most ${MOST_PAGES} can be printed`) };
  }

  /** The pieces of another part, without a key. */
  printoutOf(puzzle: Puzzle): Outcome<Printout> | null {
    return this.printed(subjectIn(this.parts[puzzle].store, puzzle), null);
  }

  startDesign(): void {
    this.store.go("lay");
    this.order.value = orderOf(this.form.value, Math.floor(Math.random() * 2 ** 32));
  }

  /** Forgets a design that failed. */
  dismissDesign(): void {
    if (this.design.result.peek().status !== "running") this.order.value = null;
  }

  status(): Status {
    const design = this.design.result.value;
    const { status, answer, isAll } = this.search.result.value;
    const printout = this.printout.value;
    const key = this.key.value;
    const { subject, isFormNewer } = this.store.state;
    if (design.status === "running") return { headline: "designing…", isGood: null };
    if (design.fault) return { headline: "no puzzle was designed", isGood: false };
    if (!printout)
      return subject
        ? { headline: `the text in ${sentence(subject)} has an error`, isGood: false }
        : badText(this.store);
    if (printout.fault) return { headline: "that cannot be printed", isGood: false };
    if (this.hasBlanks.value)
      return { headline: "some edges are blank, so there is no answer key", isGood: null };
    if (!key && (isAll || answer?.solved === false))
      return { headline: "no solution, so no answer key", isGood: false };
    if (status === "running")
      return { headline: key ? "looking for a second solution" : "looking for the answer key", isGood: null };
    if (!key) return { headline: "no answer key (stopped)", isGood: null };
    if (key.isOnlyOne === null) return { headline: "there may be several solutions (stopped)", isGood: null };
    if (!key.isOnlyOne) return { headline: "several solutions, of which the key shows one", isGood: null };
    if (isFormNewer && !subject) return { headline: "the pages still show the last design", isGood: null };
    return { headline: "ready to print", isGood: true };
  }

  private adopt(text: string, notes: string[]): void {
    batch(() => {
      const { step, way } = this.store.state;
      this.store.load(text, { step, way, notes, form: this.form.value });
      this.order.value = null;
    });
  }
}
