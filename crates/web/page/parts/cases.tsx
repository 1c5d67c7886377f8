// A part whose text is cases of pieces with six values each, of which one case is open.

import { type ReadonlySignal, computed } from "@preact/signals";
import type { VNode } from "preact";
import type { CaseModel, Change, Fault, Input, Puzzle, Turn } from "../messages";
import { ifGranted } from "../notice";
import { numbered } from "../path/sheet";
import { Search } from "../search";
import { call } from "../solvers";
import { type Common, Store, common, inputOf, steady } from "../store";
import type { Upgrade } from "../timeline";
import { NumberField } from "../widgets/controls";
import { MOST_CHIPS, merged } from "../widgets/palette";

/** What a face of a tower's cube shows until it is entered. */
export const BLANK = "?";

/** How far the user has got with one tower. */
export interface Progress {
  puzzle: string;
  /** The stack that is being built, once the user has begun. */
  turns: Turn[] | null;
  /** The cube in hand, from 1. */
  inHand: number;
}

export interface CasesState extends Common {
  /** The places of the pieces that were removed, while the case has this many left. They stay empty, so that no other slides under the finger. */
  gaps: { places: number[]; pieces: number };
  /** The case that `gaps` and the palette are of. */
  shownCase: number;
  progress: Progress;
}

const NO_GAPS = { places: [], pieces: 0 };

function identify(puzzle: Puzzle, state: CasesState): string {
  return JSON.stringify(numbered(call("readCase", { puzzle, input: inputOf(state) }).value?.rows ?? []));
}

function settle(puzzle: Puzzle, state: CasesState, isTyping = false): CasesState {
  const model = call("readCase", { puzzle, input: inputOf(state, state.text) }).value;
  const shown = model ?? call("readCase", { puzzle, input: inputOf(state) }).value;
  if (!shown) return state;
  // Typing makes a name of each start of a word, so a name goes when its last use is typed over.
  const before = isTyping ? call("readCase", { puzzle, input: inputOf(state) }).value?.swatches : [];
  const isSameCase = shown.open === state.shownCase;
  const isKept = (name: string): boolean =>
    isSameCase && state.palette.length < MOST_CHIPS / 2 && !before?.some((swatch) => swatch.name === name);
  const palette = merged(state.palette, shown.swatches, isKept).filter(
    ({ name }) => puzzle !== "tower" || name !== BLANK,
  );
  const isChosen =
    state.brush === null ? state.palette.length > 0 : palette.some(({ name }) => name === state.brush);
  const brush = isChosen ? state.brush : (palette[0]?.name ?? null);
  return {
    ...state,
    readable: model ? state.text : state.readable,
    case: shown.open,
    shownCase: shown.open,
    palette,
    brush,
    gaps: isSameCase && state.gaps.pieces === shown.pieces ? state.gaps : NO_GAPS,
  };
}

export class Cases {
  readonly store: Store<CasesState>;
  readonly model: ReadonlySignal<CaseModel>;
  readonly fault: ReadonlySignal<Fault | undefined>;
  readonly search: Search;
  readonly blanks: ReadonlySignal<number>;
  /** Whether the part has been opened, and its text is a whole puzzle. */
  readonly isReady: ReadonlySignal<boolean>;
  readonly input: ReadonlySignal<Input>;

  constructor(
    readonly puzzle: Puzzle,
    example: string,
    upgrade?: Upgrade,
  ) {
    const store = (this.store = new Store<CasesState>(
      puzzle,
      { ...common(example), gaps: NO_GAPS, shownCase: 0, progress: { puzzle: "", turns: null, inHand: 1 } },
      {
        settle: (state, isTyping) => settle(puzzle, state, isTyping),
        identify: (state) => identify(puzzle, state),
        upgrade,
      },
    ));
    const read = (input: Input): CaseModel | undefined => call("readCase", { puzzle, input }).value;
    const text = computed(() => store.state.text);
    this.input = steady(() => inputOf(store.state));
    this.model = computed(() => {
      const model = read(this.input.value) ?? read(inputOf(store.fresh));
      if (!model) throw new Error("the example cannot be read");
      return model;
    });
    this.blanks = computed(() =>
      puzzle === "tower" ? this.model.value.rows.flat().filter((name) => name === BLANK).length : 0,
    );
    this.isReady = computed(
      () => store.wasOpened.value && store.state.text === store.state.readable && !this.blanks.value,
    );
    this.fault = computed(() =>
      text.value === this.input.value.text
        ? (this.model.value.fault ?? undefined)
        : call("readCase", { puzzle, input: { text: text.value, palette: [], case: 0 } }).fault,
    );
    this.search = new Search(() =>
      this.isReady.value ? { case: { puzzle, input: this.input.value } } : null,
    );
  }

  /** Changes the open case, and nothing else in the text. */
  change(changes: Change[], state: Partial<CasesState> = {}): void {
    ifGranted(call("editCase", { puzzle: this.puzzle, input: this.input.value, changes }), (text) =>
      this.store.edit({ ...state, text }),
    );
  }
}

export function CasePicker({ file }: { file: Cases }): VNode | null {
  const { open, cases } = file.model.value;
  if (cases < 2) return null;
  return (
    <div class="row">
      <NumberField
        label="Case"
        value={open + 1}
        range={[1, cases]}
        onChange={(number) => file.store.adjust({ case: number - 1 })}
      />
      <span class="hint">of {cases.toLocaleString("en")}</span>
    </div>
  );
}
