// A part whose text is a judge's file, and the judge's output for it.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { download } from "../files";
import { BAD_TEXT, type Part, type Status, statusOf } from "../part";
import { Search } from "../search";
import { Button, Fold, Preformatted, counted } from "../widgets/controls";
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
