// A part whose text is a judge's file, and the judge's output for it.

import { computed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { download } from "../files";
import { type Part, type Status, badText, statusOf } from "../part";
import { Search } from "../search";
import { Button, Fold, Preformatted, counted, sentence } from "../widgets/controls";
import { TextFault } from "../widgets/faults";
import { Screen } from "../widgets/screen";
import { Cases } from "./cases";

export class Judge extends Cases {
  private readonly text = computed(() => this.store.state.text);
  readonly output = new Search(() =>
    this.isReady.value ? { output: { puzzle: this.puzzle, text: this.text.value } } : null,
  );

  basics(): Pick<Part, "store" | "searches" | "fault" | "status"> {
    return {
      store: this.store,
      searches: [this.search, this.output],
      fault: () => this.fault.value,
      status: () => this.status(),
    };
  }

  /** A tick needs the whole file to be read and answered. */
  status(): Status {
    const { open, cases } = this.model.value;
    const fault = this.fault.value;
    const output = this.output.result.value;
    if (output.status === "idle") return badText(this.store);
    const { headline, isGood } = statusOf(this.search.result.value);
    const named = cases > 1 || fault ? `case ${open + 1}: ${headline}` : headline;
    if (fault)
      return { headline: `an error after case ${cases.toLocaleString("en")}; ${named}`, isGood: false };
    if (output.status === "stopped" && isGood !== null)
      return { headline: `${named}; the output was stopped`, isGood: null };
    return { headline: named, isGood: output.status === "done" ? isGood : null };
  }
}

export function Output({ judge }: { judge: Judge }): VNode | null {
  const { status, output, fault } = judge.output.result.value;
  const { cases } = judge.model.value;
  const isWhole = status === "done" && !fault;
  const answers = counted(output.split("\n").length - 1, "answer");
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
      </div>
    </Fold>
  );
}

export function EditorScreen({
  judge,
  title,
  children,
}: {
  judge: Judge;
  title: string;
  children: ComponentChildren;
}): VNode {
  const actions = (
    <Button class="primary onward" onPress={() => judge.store.go("lay")}>
      Solve
    </Button>
  );
  return (
    <Screen name={`${judge.puzzle} enter`} title={title} actions={actions}>
      {children}
    </Screen>
  );
}

export function AnswerScreen({ judge, children }: { judge: Judge; children: ComponentChildren }): VNode {
  const fault = judge.fault.value;
  return (
    <Screen name={`${judge.puzzle} answer`} title={sentence(judge.status().headline)}>
      {fault && <TextFault store={judge.store} fault={fault} />}
      {children}
    </Screen>
  );
}
