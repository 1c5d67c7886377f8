// The state of Tiles, and the searches that follow from it.

import { type ReadonlySignal, computed, effect, signal, untracked } from "@preact/signals";
import example from "../../../../../fixtures/tiles/heads-and-tails.txt";
import { recall } from "../../memory";
import type { Answer, Card, Job } from "../../messages";
import { BAD_TEXT, type Status, statusOf } from "../../part";
import { Search } from "../../search";
import { type Common, Store, common } from "../../store";
import { counted } from "../../widgets/controls";
import { TilesText, settleTiles } from "./model";

export type Task = "solve" | "list" | "count" | "best";

/** How far the user has got with one puzzle. It holds while the puzzle is the same, whatever its text. */
interface Progress {
  puzzle: string;
  task: Task;
  solution: number;
  /** The hints taken. */
  laid: number;
  /** The suspect that is asked about, and whether that is for a hint that does not fit. */
  suspect: number;
  doubtsHint: boolean;
  best: Answer | null;
  /** The searches for the best board so far. */
  rounds: number;
}

export interface TilesState extends Common {
  /** The cards that a smaller board had no room for. */
  aside: Card[];
  page: number;
  hasHalves: boolean;
  progress: Progress;
}

const START: Progress = {
  puzzle: "",
  task: "solve",
  solution: 0,
  laid: 0,
  suspect: 0,
  doubtsHint: false,
  best: null,
  rounds: 0,
};

function matched(board: Answer | null | undefined): number {
  return board ? (JSON.parse(board.json) as { matched: number }).matched : -1;
}

export class Tiles {
  readonly store = new Store<TilesState>(
    "tiles",
    { ...common(example), aside: [], page: 0, hasHalves: true, progress: START },
    settleTiles,
  );
  readonly text = new TilesText(this.store);
  /** A choice of the user's, and no part of any one puzzle. */
  readonly isHinting = signal(recall("hints") === "true");
  /** A reload shows the best board, but only a press looks for a better one. */
  private readonly seeksBest = signal(false);

  readonly blanks = computed(
    () =>
      this.text.model.value.deck.cards.flatMap(({ edges }) => edges).filter((edge) => edge === null).length,
  );
  readonly progress: ReadonlySignal<Progress> = computed(() => {
    const [{ progress }, puzzle] = [this.store.state, this.text.model.value.plain];
    return progress.puzzle === puzzle ? progress : { ...START, puzzle };
  });
  readonly isReady = computed(
    () => this.store.wasOpened.value && !this.text.fault.value && !this.blanks.value,
  );
  readonly search = new Search(() => this.job());
  readonly repairs = new Search(() =>
    this.search.result.value.answer?.invitesRepairs
      ? { tiles: { input: this.text.input.value, task: "repairs" } }
      : null,
  );
  readonly answer = computed(() => {
    const [{ task, best, solution }, result] = [this.progress.value, this.search.result.value];
    if (!this.isReady.value) return undefined;
    return task === "best"
      ? (best ?? undefined)
      : (result.solutions[Math.min(solution, result.solutions.length - 1)] ?? result.answer);
  });

  constructor() {
    effect(() => {
      const found = this.search.result.value.answer;
      untracked(() => {
        const { task, best } = this.progress.value;
        if (task === "best" && found && found !== best && matched(found) >= matched(best))
          this.advance({ best: found });
      });
    });
  }

  advance(change: Partial<Progress>): void {
    this.store.adjust({ progress: { ...this.progress.peek(), ...change } });
  }

  ask(task: Task): void {
    const { rounds, task: before } = this.progress.peek();
    const isSeeking = before === "best" && this.search.result.peek().status === "running";
    this.advance({ task, solution: 0, rounds: rounds + Number(task === "best" && !isSeeking) });
    this.seeksBest.value = task === "best";
    this.search.resume();
    this.repairs.resume();
  }

  status(): Status {
    if (this.text.fault.value) return BAD_TEXT;
    if (this.blanks.value)
      return { headline: `${counted(this.blanks.value, "edge")} still to enter`, isGood: null };
    const [result, answer] = [this.search.result.value, this.answer.value];
    if (result.status === "idle" && !answer) return { headline: "no board yet", isGood: null };
    const status = statusOf(result, answer);
    const isDoubtful = status.isGood === true && this.text.model.value.typos.length > 0;
    return isDoubtful ? { headline: `${status.headline}, but check the warning`, isGood: null } : status;
  }

  private job(): Job | null {
    const [{ task, rounds }, input] = [this.progress.value, this.text.input.value];
    if (!this.isReady.value) return null;
    if (task !== "best") return { tiles: { input, task } };
    return this.seeksBest.value ? { best: { input, seed: rounds } } : null;
  }
}
