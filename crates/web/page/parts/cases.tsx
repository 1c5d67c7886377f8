// A part whose text is cases of pieces with six values each, of which one case is open.

import { type ReadonlySignal, computed } from "@preact/signals";
import type { VNode } from "preact";
import type { CaseModel, Change, Fault, Input, Puzzle } from "../messages";
import { ifGranted } from "../notice";
import { Search } from "../search";
import { call } from "../solvers";
import { type Common, Store, common, inputOf, steady } from "../store";
import type { Upgrade } from "../timeline";
import { NumberField } from "../widgets/controls";
import { MOST_CHIPS, merged } from "../widgets/palette";

export interface CasesState extends Common {
  /** Where a piece was removed from a case, and how many that left. Its place stays empty, so that no other slides under the finger. */
  gap: { at: number; case: number; pieces: number } | null;
}

function settle(puzzle: Puzzle, state: CasesState, isTyping = false): CasesState {
  const model = call("readCase", { puzzle, input: inputOf(state, state.text) }).value;
  const shown = model ?? call("readCase", { puzzle, input: inputOf(state) }).value;
  if (!shown) return state;
  // Typing makes a name of each start of a word, so a name goes when its last use is typed over.
  const before = isTyping ? call("readCase", { puzzle, input: inputOf(state) }).value?.swatches : [];
  const isKept = (name: string): boolean =>
    state.palette.length < MOST_CHIPS / 2 && !before?.some((swatch) => swatch.name === name);
  const palette = merged(state.palette, shown.swatches, isKept);
  const isChosen =
    state.brush === null ? state.palette.length > 0 : palette.some(({ name }) => name === state.brush);
  const brush = isChosen ? state.brush : (palette[0]?.name ?? null);
  return { ...state, readable: model ? state.text : state.readable, case: shown.open, palette, brush };
}

export class Cases {
  readonly store: Store<CasesState>;
  readonly model: ReadonlySignal<CaseModel>;
  readonly fault: ReadonlySignal<Fault | undefined>;
  readonly search: Search;
  /** Whether the part has been opened, and its text can be read. */
  readonly isReady: ReadonlySignal<boolean>;
  readonly input: ReadonlySignal<Input>;

  constructor(
    readonly puzzle: Puzzle,
    example: string,
    upgrade?: Upgrade,
  ) {
    const store = (this.store = new Store<CasesState>(
      puzzle,
      { ...common(example), gap: null },
      (state, isTyping) => settle(puzzle, state, isTyping),
      upgrade,
    ));
    const read = (input: Input): CaseModel | undefined => call("readCase", { puzzle, input }).value;
    const text = computed(() => store.state.text);
    this.isReady = computed(() => store.wasOpened.value && store.state.text === store.state.readable);
    this.input = steady(() => inputOf(store.state));
    this.model = computed(() => {
      const model = read(this.input.value) ?? read(inputOf(store.fresh));
      if (!model) throw new Error("the example cannot be read");
      return model;
    });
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
