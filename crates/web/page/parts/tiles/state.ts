// The state of Tiles, and the searches that follow from it.

import { type ReadonlySignal, computed, effect, untracked } from "@preact/signals";
import example from "../../../../../fixtures/tiles/heads-and-tails.txt";
import { parsed } from "../../memory";
import type { Answer, Card, Job, Laid, Task } from "../../messages";
import { type Status, badText, statusOf } from "../../part";
import { type Item, blanksIn } from "../../path/sheet";
import { Request } from "../../path/solutions";
import { Search } from "../../search";
import { call } from "../../solvers";
import { type Common, Store, common } from "../../store";
import { counted } from "../../widgets/controls";
import { BLANK, TilesText, identifyTiles, identityOf, settleTiles, titleOf } from "./model";
import { likenessOf } from "./photo/album";
import { Camera, type Shot } from "./photo/camera";

export const EXAMPLE = `board: 3x3\nmatch: halves\nborder: none\n${example}`;

/** What an edge of the frame shows to the editor if nothing is printed there. No label is empty. */
export const FREE = "";

/** The best board so far. `json` is as the command prints it, and is missing for a board from a link. */
export type Best = Pick<Answer, "headline" | "layout" | "json">;

/** How far the user has got with one puzzle. It holds while the puzzle is the same, whatever its names. */
interface Progress {
  puzzle: string;
  /** The solution that is being laid, once the user has begun. Another search may find another. */
  layout: Laid[] | null;
  /** The card in hand, from 1. */
  inHand: number;
  best: Best | null;
  showsBest: boolean;
  /** The searches for the best board so far. */
  rounds: number;
}

export interface TilesState extends Common {
  /** The cards that a smaller board had no room for, and the frame while it is switched off. */
  aside: Card[];
  frameAside: (string | null)[];
  /** Whether pictures are cut in halves, as long as there is no picture to show that. */
  hasHalves: boolean;
  progress: Progress;
  shot: Shot | null;
}

const START: Progress = { puzzle: "", layout: null, inHand: 1, best: null, showsBest: false, rounds: 0 };

/** Progress of version 1 knew its puzzle by the plain text, and its best board by the JSON alone. */
function upgraded(state: TilesState): TilesState {
  const { puzzle, best, rounds, task } = state.progress as Progress & { task?: string };
  if (task === undefined) return state;
  if (!best) return { ...state, progress: START };
  const { placements = [] } = parsed<{ placements: Laid[] }>(best.json);
  const layout = placements.map(({ piece, turn, flipped }) => ({ piece, turn, flipped }));
  const kept = { headline: best.headline, json: best.json, layout };
  const showsBest = task === "best";
  const identity = identifyTiles({ ...state, readable: puzzle });
  if (identity !== identifyTiles(state)) return { ...state, progress: START };
  const progress = { ...START, puzzle: identity, best: kept, showsBest, rounds };
  return { ...state, progress, ...(showsBest && { step: "lay", reveal: "all" }) };
}

export function isSame(a: Laid[], b: Laid[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export class Tiles {
  readonly store = new Store<TilesState>(
    "tiles",
    { ...common(EXAMPLE), aside: [], frameAside: [], hasHalves: true, progress: START, shot: null },
    { settle: (state) => upgraded(settleTiles(state)), identify: identifyTiles },
  );
  readonly text = new TilesText(this.store);
  readonly camera = new Camera(this.store);
  /** Whether all that was entered was read from a photograph that this device has. */
  readonly isPhotographed = computed(() => {
    const { cards, frame } = this.text.model.value.deck;
    return !frame.length && cards.every((card) => !card.edges.includes(null) && likenessOf(card));
  });

  /** The cards, and then the frame. One with nothing at all on it is still to be entered. */
  readonly items = computed((): Item[] => {
    const { deck } = this.text.model.value;
    const cards = deck.cards.map(({ edges }, at) => ({
      title: titleOf(deck, at),
      noun: "card",
      labels: edges,
    }));
    const isEmpty = deck.frame.every((label) => label === null);
    const labels = deck.frame.map((label) => (isEmpty || label === BLANK ? null : (label ?? FREE)));
    return labels.length ? [...cards, { title: "The frame", noun: "frame", labels }] : cards;
  });
  readonly hasHalves = computed(() => {
    const { pictures } = this.text.model.value.deck;
    return pictures.length ? pictures.some((picture) => picture.length > 1) : this.store.state.hasHalves;
  });
  readonly blanks = computed(() => blanksIn(this.items.value));
  private readonly identity = computed(() => identityOf(this.text.model.value));
  readonly progress: ReadonlySignal<Progress> = computed(() => {
    const { progress } = this.store.state;
    return progress.puzzle === this.identity.value ? progress : { ...START, puzzle: this.identity.value };
  });
  readonly isReady = computed(
    () => this.store.wasOpened.value && !this.text.fault.value && !this.blanks.value,
  );
  private readonly showsBest = computed(() => this.progress.value.showsBest);
  private readonly rounds = computed(() => this.progress.value.rounds);

  readonly search = new Search(() =>
    this.isReady.value && !this.showsBest.value ? this.job("solve") : null,
  );
  readonly repairs = new Search(() =>
    this.search.result.value.answer?.invitesRepairs ? this.job("repairs") : null,
  );
  readonly count = this.request(() => this.job("count"));
  readonly list = this.request(() => this.job("list"));
  /** A reload shows the best board, but only a press looks for a better one. */
  readonly best = this.request(() => ({ best: { input: this.text.input.value, seed: this.rounds.value } }));

  readonly hasNone = computed(() => this.search.result.value.answer?.solved === false);

  /** The board that the third step shows. */
  readonly layout = computed((): Laid[] => {
    const { layout, best, showsBest } = this.progress.value;
    if (!this.isReady.value) return [];
    return (showsBest ? best?.layout : (layout ?? this.search.result.value.answer?.layout)) ?? [];
  });

  constructor() {
    effect(() => {
      const found = this.best.search.result.value.answer;
      if (found) untracked(() => this.offer(found));
    });
  }

  /** Keeps a board, unless the best so far has fewer edges that do not fit. */
  offer({ headline, layout, json }: Best): void {
    const { best } = this.progress.peek();
    const misfits = (layout: Laid[]): number =>
      call("scoreBoard", { input: this.text.input.value, layout }).value?.misfits.length ?? Infinity;
    if (!best || misfits(layout) <= misfits(best.layout)) this.advance({ best: { headline, layout, json } });
  }

  advance(change: Partial<Progress>, state: Partial<TilesState> = {}): void {
    this.store.adjust({ ...state, progress: { ...this.progress.peek(), ...change } });
  }

  seekBest(): void {
    const isSeeking = this.best.search.result.peek().status === "running";
    const rounds = this.progress.peek().rounds + Number(!isSeeking);
    this.advance({ showsBest: true, inHand: 1, rounds }, { step: "lay", reveal: "all" });
    this.best.ask();
  }

  leaveBest(): void {
    this.best.withdraw();
    this.advance({ showsBest: false, inHand: 1 });
  }

  status(): Status {
    if (this.text.fault.value) return badText(this.store);
    if (this.blanks.value)
      return { headline: `${counted(this.blanks.value, "edge")} still to enter`, isGood: null };
    const { best, showsBest } = this.progress.value;
    if (showsBest) {
      const result = this.best.search.result.value;
      const isStopped = result.status === "stopped";
      const headline = best?.headline ?? (result.status === "running" ? "working…" : "no board yet");
      return result.fault
        ? statusOf(result)
        : { headline: isStopped ? `${headline} (stopped)` : headline, isGood: null };
    }
    const status = statusOf(this.search.result.value);
    // Nearly every wrong reading has a solution too.
    if (status.isGood && this.isPhotographed.value)
      return { headline: "solved, if the rows are right", isGood: null };
    const isDoubtful = status.isGood === true && this.text.model.value.typos.length > 0;
    return isDoubtful ? { headline: `${status.headline}, but check the warning`, isGood: null } : status;
  }

  private job(task: Task): Job {
    return { tiles: { input: this.text.input.value, task } };
  }

  private request(job: () => Job): Request {
    return new Request(() => (this.isReady.value ? this.identity.value : null), job);
  }
}
