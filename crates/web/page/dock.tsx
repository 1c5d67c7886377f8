// What stays at the bottom of the screen: a notice, the progress, a line of the answer, Stop and Undo.

import type { VNode } from "preact";
import { notice } from "./notice";
import type { Part } from "./part";
import { Button, Words, sentence } from "./widgets/controls";

export function Dock({ part, hasStatus }: { part: Part; hasStatus: boolean }): VNode {
  return (
    <div class="dock">
      <div role="alert">
        {notice.value && (
          <div class="notice">
            <p>
              <Words text={notice.value.text} />
            </p>
            <Button onPress={() => (notice.value = null)}>Close</Button>
            {notice.value.link && <input readOnly value={notice.value.link} aria-label="Link" />}
          </div>
        )}
      </div>
      {hasStatus && <Bar part={part} />}
    </div>
  );
}

function Bar({ part }: { part: Part }): VNode {
  const withStatus = (status: string): Part["searches"] =>
    part.searches.filter(({ result }) => result.value.status === status);
  const running = withStatus("running");
  const stopped = withStatus("stopped");
  const progress = running.map(({ result }) => result.value.progress).find(Boolean);
  const { headline, isGood } = part.status();
  const toggle = (): void => {
    if (running.length) running.forEach((search) => search.stop());
    else stopped.forEach((search) => search.resume());
  };
  return (
    <div class="bar">
      <div class="state">
        <p role="status" class={isGood === null ? "open" : isGood ? "good" : "bad"}>
          <span aria-hidden="true">{isGood === null ? "" : isGood ? "✓ " : "✕ "}</span>
          {sentence(headline)}
        </p>
        {progress && <p class="progress">{progress.text}</p>}
      </div>
      {progress && (
        <progress
          aria-label="Progress"
          key={progress.fraction === null}
          {...(progress.fraction !== null && { value: progress.fraction })}
        />
      )}
      {running.length + stopped.length > 0 && (
        <Button class="late" onPress={toggle}>
          {running.length ? "Stop" : "Start again"}
        </Button>
      )}
      <Button onPress={() => part.store.undo()} isOff={!part.store.timeline.value.past.length}>
        Undo
      </Button>
    </div>
  );
}
