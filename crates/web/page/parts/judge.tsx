// A part whose text is a judge's file: many cases, of which one is open.

import { type ReadonlySignal, computed } from "@preact/signals";
import type { VNode } from "preact";
import { download } from "../files";
import type { CaseModel, Change, Fault, Input, Puzzle } from "../messages";
import { ifGranted } from "../notice";
import { BAD_TEXT, type Part, type Status, statusOf } from "../part";
import { Search } from "../search";
import { call } from "../solvers";
import { type Common, Store, common, inputOf, steady } from "../store";
import { Button, Fold, NumberField, Preformatted, counted } from "../widgets/controls";
import { MOST_CHIPS, merged } from "../widgets/palette";

export interface JudgeState extends Common {
  /** Where a piece was removed from a case, and how many that left. Its place stays empty, so that no other slides under the finger. */
  gap: { at: number; case: number; pieces: number } | null;
}

function settle(puzzle: Puzzle, state: JudgeState, isTyping = false): JudgeState {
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

export class Judge {
  readonly store: Store<JudgeState>;
  readonly model: ReadonlySignal<CaseModel>;
  readonly fault: ReadonlySignal<Fault | undefined>;
  readonly search: Search;
  readonly output: Search;
  private readonly input: ReadonlySignal<Input>;

  constructor(
    readonly puzzle: Puzzle,
    example: string,
  ) {
    const store = (this.store = new Store<JudgeState>(
      puzzle,
      { ...common(example), gap: null },
      (state, isTyping) => settle(puzzle, state, isTyping),
    ));
    const read = (input: Input): CaseModel | undefined => call("readCase", { puzzle, input }).value;
    const text = computed(() => store.state.text);
    const isReady = computed(() => store.wasOpened.value && store.state.text === store.state.readable);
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
    this.search = new Search(() => (isReady.value ? { case: { puzzle, input: this.input.value } } : null));
    this.output = new Search(() => (isReady.value ? { output: { puzzle, text: text.value } } : null));
  }

  /** Changes the open case, and nothing else in the text. */
  change(changes: Change[], state: Partial<JudgeState> = {}): void {
    ifGranted(call("editCase", { puzzle: this.puzzle, input: this.input.value, changes }), (text) =>
      this.store.edit({ ...state, text }),
    );
  }

  basics(): Pick<Part, "store" | "searches" | "fault" | "status"> {
    return {
      store: this.store,
      searches: [this.search, this.output],
      fault: () => this.fault.value,
      status: () => this.status(),
    };
  }

  /** A tick needs the whole file to be read and answered. */
  private status(): Status {
    const [{ open, cases }, fault, output] = [this.model.value, this.fault.value, this.output.result.value];
    if (output.status === "idle") return BAD_TEXT;
    const { headline, isGood } = statusOf(this.search.result.value);
    const named = cases > 1 || fault ? `case ${open + 1}: ${headline}` : headline;
    if (fault)
      return { headline: `an error after case ${cases.toLocaleString("en")}; ${named}`, isGood: false };
    if (output.status === "stopped" && isGood !== null)
      return { headline: `${named}; the output was stopped`, isGood: null };
    return { headline: named, isGood: output.status === "done" ? isGood : null };
  }
}

export function CasePicker({ judge }: { judge: Judge }): VNode | null {
  const { open, cases } = judge.model.value;
  if (cases < 2) return null;
  return (
    <div class="row">
      <NumberField
        label="Case"
        value={open + 1}
        range={[1, cases]}
        onChange={(number) => judge.store.adjust({ case: number - 1 })}
      />
      <span class="hint">of {cases.toLocaleString("en")}</span>
    </div>
  );
}

export function Output({ judge }: { judge: Judge }): VNode | null {
  const [{ status, output, fault }, { cases }] = [judge.output.result.value, judge.model.value];
  const [isWhole, answers] = [status === "done" && !fault, counted(output.split("\n").length - 1, "answer")];
  const why =
    status === "running"
      ? "More are on their way."
      : fault
        ? "The rest needs the error to be mended."
        : "The rest was stopped.";
  if (status === "idle") return null;
  return (
    <Fold title="The judge's output" startsOpen={cases > 1}>
      {!isWhole && (
        <p class="warning">
          This is not the whole output: it has {answers}. {why}
        </p>
      )}
      <Preformatted label="Output" text={output} />
      <div class="row">
        <Button onPress={() => download(`${judge.puzzle}${isWhole ? "" : "-incomplete"}.out`, output)}>
          {isWhole ? "Download the output" : `Download only ${answers}`}
        </Button>
        {status === "stopped" && (
          <Button onPress={() => [judge.search, judge.output].forEach((search) => search.resume())}>
            Start again
          </Button>
        )}
      </div>
    </Fold>
  );
}
