// What is round every part: the path above, the screens, and the dock below.
//
// A phone shows one screen at a time. A desk shows what is entered beside the answer. Each screen scrolls by
// itself, so nothing that arrives moves what is being edited, and the dock covers nothing.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Dock } from "./dock";
import { download, share } from "./files";
import { type Part, badText } from "./part";
import { Start } from "./start";
import type { Step } from "./store";
import { Button, sentence } from "./widgets/controls";
import { TextFault } from "./widgets/faults";
import { OpenButton } from "./widgets/open-button";
import { Screen } from "./widgets/screen";
import { TextBox } from "./widgets/text-box";

export function isFirstScreen({ store: { state }, start }: Part): boolean {
  return state.step === "enter" && (start ? state.way === "start" : state.way !== "text");
}

function shownStep(part: Part): Step {
  const { step } = part.store.state;
  return step === "enter" ? step : (part.shownStep?.() ?? step);
}

function goBack(part: Part): void {
  const { store } = part;
  if (store.state.step === "check" && store.state.checking.doubts.length) store.go("lay");
  else if (store.state.step !== "enter") store.go("enter", store.state.way === "text" ? "text" : "pieces");
  else store.go("enter", part.start ? "start" : "pieces");
}

export function Shell({ part }: { part: Part }): VNode {
  const { store } = part;
  const { step, way } = store.state;
  const isBusy = part.searches.some(({ result }) => result.value.status === "running");
  const isStart = part.start !== undefined && isFirstScreen(part);
  const isAlone = step === "enter" && (isStart || way === "setup" || way === "photo");
  const fault = part.fault();
  return (
    <div class="part" id={store.name} data-busy={String(isBusy)} data-step={step}>
      {!isStart && <Path part={part} hasPuzzle={!isAlone} />}
      <div class={isAlone ? "screens alone" : "screens"}>
        <section class="editor" aria-label="Puzzle">
          {isStart ? <Start part={part} /> : way === "text" ? <Text part={part} /> : part.editor()}
        </section>
        {!isAlone && (
          <section class="answer" aria-label="Answer">
            {fault && store.state.text !== store.state.readable ? (
              <Screen name="fault" title={sentence(badText(store).headline)}>
                {store.state.text.trim() && <TextFault store={store} fault={fault} />}
              </Screen>
            ) : (
              part.answer()
            )}
          </section>
        )}
      </div>
      <Dock part={part} hasStatus={!isAlone} />
    </div>
  );
}

function Text({ part }: { part: Part }): VNode {
  const { store } = part;
  const actions = (
    <>
      <OpenButton store={store}>Open a file</OpenButton>
      <Button class="primary onward" onPress={() => store.go("lay")}>
        {part.start ? "Solve" : "Show the pages"}
      </Button>
    </>
  );
  return (
    <Screen name={`${store.name} text`} title="Paste or type a list" actions={actions}>
      <TextBox store={store} isWrong={part.fault() !== undefined} />
      <p class="hint">{part.textHint}</p>
    </Screen>
  );
}

function Path({ part, hasPuzzle }: { part: Part; hasPuzzle: boolean }): VNode {
  const { store } = part;
  const go = (step: Step): void => store.go(step, store.state.way === "text" ? "text" : "pieces");
  return (
    <div class="path">
      {!isFirstScreen(part) && (
        <Button class="arrow" label="Back" onPress={() => goBack(part)}>
          ‹
        </Button>
      )}
      <h2>{part.title}</h2>
      {hasPuzzle && (
        <ol aria-label="Steps">
          {part.steps.map(([step, name], at) => (
            <li>
              <button aria-current={step === shownStep(part) ? "step" : undefined} onClick={() => go(step)}>
                {at + 1} {name}
              </button>
            </li>
          ))}
        </ol>
      )}
      {hasPuzzle && <Menu part={part} />}
    </div>
  );
}

/** A phone has these behind one button. */
function Menu({ part }: { part: Part }): VNode {
  const { store } = part;
  const isOpen = useSignal(false);
  const showsText = store.state.way === "text";
  return (
    <div class="menu">
      <button aria-label="Menu" aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        ⋯
      </button>
      <div class="tools" onClick={() => (isOpen.value = false)}>
        <Button onPress={() => store.go("enter", showsText ? "pieces" : "text")}>
          {showsText ? part.pieces : "Text"}
        </Button>
        {part.start && <Button onPress={() => store.go("enter", "start")}>New</Button>}
        <OpenButton store={store}>Open</OpenButton>
        <Button onPress={() => download(`${store.name}.txt`, store.state.text)}>Download</Button>
        <Button onPress={() => share(part)}>Link</Button>
        <Button onPress={() => store.redo()} isOff={!store.timeline.value.future.length}>
          Redo
        </Button>
      </div>
    </div>
  );
}
