// The state of Tower, and the searches that follow from it.

import { type Signal, batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Turn } from "../../messages";
import { type Status, badText, statusOf } from "../../part";
import { numbered } from "../../path/sheet";
import { Request } from "../../path/solutions";
import { Search } from "../../search";
import { call } from "../../solvers";
import { counted } from "../../widgets/controls";
import { FACES } from "../../widgets/face-choices";
import { Cases, type Progress } from "../cases";

export const FACES_LINE = `faces: ${FACES.join(",")}`;

export const EXAMPLE = `${FACES_LINE}
red red blue yellow red green
yellow green red blue green blue
green red red yellow blue yellow
red yellow green yellow blue green
`;

/** The long sides, in their order round the stack. */
export const SIDES = [0, 1, 5, 4];

/** A text of version 1 needed no order of faces, and then meant that of Colored Cubes. */
function withFaces(text: string): string {
  const { fault } = call("readCase", { puzzle: "tower", input: { text, palette: [], case: 0 } });
  return fault?.lacksFaceOrder ? `${FACES_LINE}\n${text}` : text;
}

export class Tower extends Cases {
  private readonly identity = computed(() => JSON.stringify(numbered(this.model.value.rows)));
  readonly progress = computed((): Progress => {
    const { progress } = this.store.state;
    return progress.puzzle === this.identity.value
      ? progress
      : { puzzle: this.identity.value, turns: null, inHand: 1 };
  });
  readonly order: Signal<{ cubes: number; seed: number } | null> = signal(null);
  readonly design = new Search(() => this.order.value && { designTower: this.order.value });
  readonly count = this.request("count");
  readonly list = this.request("list");
  readonly hasNone = computed(() => this.search.result.value.answer?.solved === false);

  /** The stack that the third step shows. */
  readonly turns = computed((): Turn[] => {
    if (!this.isReady.value) return [];
    return this.progress.value.turns ?? this.search.result.value.answer?.tower?.turns ?? [];
  });

  constructor() {
    super("tower", EXAMPLE, withFaces);
    effect(() => {
      const { status, design } = this.design.result.value;
      if (status === "done" && design) untracked(() => this.adopt(design));
    });
  }

  advance(change: Partial<Progress>): void {
    this.store.adjust({ progress: { ...this.progress.peek(), ...change } });
  }

  status(): Status {
    if (this.design.result.value.status === "running") return { headline: "designing…", isGood: null };
    if (this.fault.value) return badText(this.store);
    if (this.blanks.value)
      return { headline: `${counted(this.blanks.value, "face")} still to enter`, isGood: null };
    return statusOf(this.search.result.value);
  }

  private request(task: "count" | "list"): Request {
    const puzzle = (): string | null => (this.isReady.value ? this.identity.value : null);
    return new Request(puzzle, () => ({ tower: { input: this.input.value, task } }));
  }

  private adopt(text: string): void {
    batch(() => {
      this.store.load(text);
      this.order.value = null;
    });
  }
}
