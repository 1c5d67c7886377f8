// The state of Make: the form for a design, and what is to be printed.

import { type ReadonlySignal, batch, computed, effect, signal, untracked } from "@preact/signals";
import { recall, remember } from "../../memory";
import type { Input, Order, Printout, Puzzle, Rim } from "../../messages";
import { type Part, type Status, badText } from "../../part";
import { Search } from "../../search";
import { type Outcome, call, faultOf } from "../../solvers";
import { type Common, Store, common, inputOf, steady } from "../../store";
import type { Board } from "../../widgets/board-choice";
import { sentence } from "../../widgets/controls";
import { TilesText, identifyTiles, nameOf, settleTiles } from "../tiles/model";
import example from "./example.txt";

const MOST_PAGES = 200;
const DRAFT = "# a draft: it has a solution, but may have several\n";

export interface Form {
  words: string;
  board: Board;
  halves: boolean;
  rim: Rim;
  spares: number;
  difficulty: string;
}

export const DIFFICULTIES = ["easy", "medium", "hard"];
export const RIMS: [Rim, string][] = [
  ["free", "Anything"],
  ["stars", "Stars, which make it easier"],
  ["uniform", "The first word all round"],
  ["frame", "A printed frame"],
];
export const MOST_SPARES = 50;
export const SIDES_MM: [number, number] = [10, 170];

interface MakeState extends Common {
  /** Until it is changed, the form shows the puzzle in the text. */
  form: Form | null;
  /** Another part whose puzzle is to be printed. */
  subject: Puzzle | null;
}

export class Make {
  readonly store = new Store<MakeState>(
    "make",
    { ...common(example), way: "pieces", form: null, subject: null },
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

  readonly form = computed((): Form => {
    const { deck, cells } = this.text.model.value;
    const { pictures, border, board, cards, frame, uniform_border } = deck;
    const inside = pictures.filter((picture) => picture[0] !== border);
    return (
      this.store.state.form ?? {
        words: call("writeWords", inside.map(nameOf)).value ?? "",
        board:
          board === null
            ? { outline: "3x3", sides: 4 }
            : { outline: board, sides: cards[0]?.edges.length ?? 4 },
        halves: inside.some((picture) => picture.length > 1),
        rim: frame.length ? "frame" : border !== null ? "stars" : uniform_border ? "uniform" : "free",
        spares: cards.length - cells.length,
        difficulty: "easy",
      }
    );
  });

  /** The list as it is understood. */
  readonly words = computed((): string[] => call("readWords", this.form.value.words).value ?? []);

  /** Those of the words that the puzzle does not show. */
  readonly unused = computed((): string[] => {
    const shown = new Set(this.text.model.value.deck.pictures.map(nameOf));
    return this.words.value.filter((word) => !shown.has(word));
  });

  constructor(readonly parts: Record<Puzzle, Part>) {
    const subject = steady((): { puzzle: Puzzle; input: Input } | null => {
      const puzzle = this.store.state.subject;
      const { state } = puzzle ? parts[puzzle].store : this.store;
      return this.store.wasOpened.value && state.text === state.readable
        ? { puzzle: puzzle ?? "tiles", input: inputOf(state) }
        : null;
    });
    this.search = new Search(() => {
      const { puzzle, input } = subject.value ?? {};
      if (!puzzle || !input) return null;
      return puzzle === "tiles" ? { tiles: { input, task: "solve" } } : { case: { puzzle, input } };
    });
    const answer = computed(() => this.search.result.value.answer);
    this.printout = computed(() => {
      if (!subject.value) return null;
      const { solved, json, plan } = answer.value ?? {};
      const solution = plan ? JSON.stringify(plan.target.map(({ name }) => name)) : json;
      const printed = call("print", {
        ...subject.value,
        sideMm: this.sideMm.value,
        lowInk: this.lowInk.value,
        solution: (solved && solution) || null,
      });
      const count = printed.value?.pages.length ?? 0;
      return count > MOST_PAGES
        ? { fault: faultOf(`that takes ${count} pages, and at most ${MOST_PAGES} can be printed`) }
        : printed;
    });
    effect(() => {
      const { status, design, fault } = this.design.result.value;
      if (design && !fault && status !== "running")
        untracked(() => this.adopt(status === "done" ? design : DRAFT + design));
    });
    effect(() => {
      remember("side", String(this.sideMm.value));
      remember("low-ink", String(this.lowInk.value));
    });
  }

  startDesign(): void {
    const { board, halves, rim, spares, difficulty } = this.form.value;
    this.store.go("lay");
    this.order.value = {
      board: board.outline ?? "",
      sides: board.sides,
      words: this.words.value,
      halves,
      rim,
      spares,
      difficulty,
      seed: Math.floor(Math.random() * 2 ** 32),
    };
  }

  /** Forgets a design that failed. */
  dismissDesign(): void {
    if (this.design.result.peek().status !== "running") this.order.value = null;
  }

  status(): Status {
    const [design, { status, answer }, printout] = [
      this.design.result.value,
      this.search.result.value,
      this.printout.value,
    ];
    const { subject, text } = this.store.state;
    if (design.status === "running") return { headline: "designing…", isGood: null };
    if (design.fault) return { headline: "no puzzle was designed", isGood: false };
    if (!printout)
      return subject
        ? { headline: `the text in ${sentence(subject)} has an error`, isGood: false }
        : badText(this.store);
    if (printout.fault) return { headline: "that cannot be printed", isGood: false };
    if (answer?.solved === false) return { headline: "no solution, so no answer key", isGood: false };
    if (!printout.value.key.length)
      return {
        headline: status === "running" ? "looking for the answer key" : "no answer key (stopped)",
        isGood: null,
      };
    return !subject && text.startsWith(DRAFT)
      ? { headline: "a draft, which may have several solutions", isGood: null }
      : { headline: "ready to print", isGood: true };
  }

  private adopt(text: string): void {
    batch(() => {
      const { step, way } = this.store.state;
      this.store.load(text, { step, way, form: this.form.value });
      this.order.value = null;
    });
  }
}
