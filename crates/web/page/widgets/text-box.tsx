// A part's text.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../messages";
import type { AnyStore } from "../store";

/** Selects `place`, and brings it to the middle of the box and of the screen. */
function select(box: HTMLTextAreaElement, { line, column, marked }: Place): void {
  const lines = box.value.split("\n");
  const before = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, before.length);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + marked.length);
  const style = getComputedStyle(box);
  // A monospaced letter is about 0.6 of its size wide.
  box.scrollLeft =
    0.6 * parseFloat(style.fontSize) * (before.length + marked.length / 2) - box.clientWidth / 2;
  box.scrollTop = parseFloat(style.lineHeight) * line - box.clientHeight / 2;
  box.scrollIntoView({ block: "center" });
}

export function TextBox({ store, isWrong }: { store: AnyStore; isWrong: boolean }): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const selection = store.selection.value;
  useLayoutEffect(() => {
    if (box.current && selection) select(box.current, selection);
    store.selection.value = null;
  }, [store, selection]);
  const type = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void => {
    store.edit({ text: currentTarget.value }, true);
    if (currentTarget.value === store.state.text) return;
    // The edit was refused, or a designer's claim above it was dropped.
    const caret = currentTarget.selectionEnd + store.state.text.length - currentTarget.value.length;
    currentTarget.value = store.state.text;
    currentTarget.setSelectionRange(caret, caret);
  };
  return (
    <textarea
      class="source"
      ref={box}
      aria-label="As text"
      aria-invalid={isWrong}
      rows={12}
      wrap="off"
      spellcheck={false}
      autocapitalize="off"
      value={store.state.text}
      onInput={type}
    />
  );
}
