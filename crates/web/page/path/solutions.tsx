// Counting the solutions and stepping through them, which leaves the one that is being laid as it is.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Answer, Job } from "../messages";
import { statusOf } from "../part";
import { Search } from "../search";
import { Button, Fold, Notes, Stepper, sentence } from "../widgets/controls";
import { FaultBox } from "../widgets/faults";

/** A search that runs once it is asked for, and as long as the puzzle stays the same. */
export class Request {
  readonly search: Search;
  private readonly askedFor = signal<string | null>(null);

  /** `puzzle` identifies the puzzle, and is `null` while that is not whole. */
  constructor(
    private readonly puzzle: () => string | null,
    job: () => Job,
  ) {
    this.search = new Search(() =>
      this.askedFor.value !== null && this.askedFor.value === puzzle() ? job() : null,
    );
  }

  ask(): void {
    this.askedFor.value = this.puzzle();
    this.search.resume();
  }

  withdraw(): void {
    this.askedFor.value = null;
  }
}

interface Props {
  count: Request;
  list: Request;
  /** Whether an answer has the solution that is being laid. */
  isShown: (answer: Answer) => boolean;
  onShow: (answer: Answer) => void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function Solutions({ count, list, isShown, onShow, children }: Props): VNode {
  const counted = count.search.result.value;
  const { solutions, isAll } = list.search.result.value;
  const at = solutions.findIndex(isShown);
  const all = `${isAll ? "" : "at least "}${solutions.length}`;
  return (
    <Fold title="Other solutions">
      <div class="row">
        <Button onPress={() => count.ask()}>Count</Button>
        <Button onPress={() => list.ask()}>Step through</Button>
        {children}
      </div>
      {counted.fault && <FaultBox fault={counted.fault} />}
      {counted.status !== "idle" && <p role="note">{sentence(statusOf(counted).headline)}</p>}
      <Notes notes={counted.answer?.notes ?? []} />
      {solutions.length > 0 && (
        <Stepper
          label="solution"
          value={at}
          last={solutions.length - 1}
          text={at < 0 ? `There are ${all}` : `Solution ${at + 1} of ${all}`}
          onChange={(at) => solutions[at] && onShow(solutions[at])}
        />
      )}
    </Fold>
  );
}
