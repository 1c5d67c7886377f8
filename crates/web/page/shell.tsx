// What is round every part.
//
// Nothing that arrives may move what is being edited. So the editor and the text take turns in one
// place, all that depends on a search comes after them, and the dock floats above the page.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { download, openFile, share } from "./files";
import { notice } from "./notice";
import type { Part, Status } from "./part";
import { Button, Switcher, Words, sentence } from "./widgets/controls";
import { TextFault } from "./widgets/faults";
import { TextBox } from "./widgets/text-box";

export function Shell({ part }: { part: Part }): VNode {
  const { store } = part;
  const [fault, showsText] = [part.fault(), store.showsText.value];
  const heading = useRef<HTMLHeadingElement>(null);
  const showAnswer = (): void => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView();
  };
  return (
    <div
      id={store.name}
      data-busy={String(part.searches.some(({ result }) => result.value.status === "running"))}
    >
      <div class="heading">
        <div>
          <h2>{part.title}</h2>
          <p>{part.lead}</p>
        </div>
        <Tools part={part} />
      </div>
      <div class="columns">
        <section class="card editor" aria-label="Puzzle">
          <Switcher
            label="View"
            options={[
              [false, part.editorName],
              [true, "Text"],
            ]}
            value={showsText}
            onChange={(isText) => (store.showsText.value = isText)}
          />
          <div class="stack" hidden={showsText}>
            {part.editor()}
          </div>
          <div class="stack" hidden={!showsText}>
            <TextBox store={store} isWrong={fault !== undefined} />
            <p class="hint">{part.textHint}</p>
          </div>
        </section>
        <section class="card answer" aria-label="Answer">
          <h3 ref={heading} tabIndex={-1}>
            <Headline status={part.status()} />
          </h3>
          {fault && <TextFault store={store} fault={fault} />}
          {part.answer()}
        </section>
      </div>
      <Dock part={part} showAnswer={showAnswer} />
    </div>
  );
}

function Headline({ status: { headline, isGood } }: { status: Status }): VNode {
  return (
    <span class={isGood === null ? "open" : isGood ? "good" : "bad"}>
      <span aria-hidden="true">{isGood === null ? "" : isGood ? "✓ " : "✕ "}</span>
      {sentence(headline)}
    </span>
  );
}

function Tools({ part }: { part: Part }): VNode {
  const { store } = part;
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    openFile(store, currentTarget.files?.[0]);
    currentTarget.value = "";
  };
  return (
    <div class="row tools">
      <Button onPress={() => store.load(store.fresh.text)}>Example</Button>
      <Button onPress={() => picker.current?.click()}>Open</Button>
      <Button onPress={() => download(`${store.name}.txt`, store.state.text)}>Download</Button>
      <Button onPress={() => share(part)}>Link</Button>
      <Button onPress={() => store.redo()} isOff={!store.timeline.value.future.length}>
        Redo
      </Button>
      <input type="file" hidden ref={picker} onChange={pick} />
    </div>
  );
}

/** A line of the answer, Stop and Undo, always in reach. */
function Dock({ part, showAnswer }: { part: Part; showAnswer: () => void }): VNode {
  const running = part.searches.filter(({ result }) => result.value.status === "running");
  const progress = running.map(({ result }) => result.value.progress).find(Boolean);
  const line = useRef<HTMLButtonElement>(null);
  const stop = (): void => {
    running.forEach((search) => search.stop());
    line.current?.focus();
  };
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
      {progress && (
        <p class="progress">
          <progress
            aria-label="Progress"
            key={progress.fraction === null}
            {...(progress.fraction !== null && { value: progress.fraction })}
          />
          {progress.text}
        </p>
      )}
      <div class="bar">
        <p role="status">
          <button ref={line} title="Go to the answer" onClick={showAnswer}>
            <Headline status={part.status()} />
          </button>
        </p>
        <span class="late" onClick={showAnswer}>
          {part.shortcut?.()}
        </span>
        {running.length > 0 && (
          <Button class="primary late" onPress={stop}>
            Stop
          </Button>
        )}
        <Button onPress={() => part.store.undo()} isOff={!part.store.timeline.value.past.length}>
          Undo
        </Button>
      </div>
    </div>
  );
}
