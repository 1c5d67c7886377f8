// Errors and suspected typos, each with a way to its place and a way out.

import type { ComponentChildren, VNode } from "preact";
import type { Fault, Place, Puzzle } from "../messages";
import { ifGranted } from "../notice";
import { call } from "../solvers";
import type { AnyStore } from "../store";
import { Button, Words } from "./controls";
import { FaceChoices } from "./face-choices";

/** The puzzle whose text a store holds. Make holds one of tiles. */
function puzzleOf(store: AnyStore): Puzzle {
  return store.name === "make" ? "tiles" : (store.name as Puzzle);
}

export function stateRules(store: AnyStore, lines: string[], text = store.state.text): void {
  ifGranted(call("stateRules", { puzzle: puzzleOf(store), text, lines }), (text) => store.edit({ text }));
}

interface Props {
  fault: Fault;
  /** The store whose text is at fault, if it is this part's. */
  store?: AnyStore;
  look?: "error" | "warning";
  children?: ComponentChildren;
}

/** `text` with `meant` in place of what is marked. */
function respelled(text: string, { line, column, marked }: Place, meant: string): string {
  const respell = (own: string): string => {
    const before = [...own].slice(0, column - 1).join("");
    return before + own.slice(before.length).replace(marked, () => meant);
  };
  return text
    .split("\n")
    .map((own, at) => (at === line - 1 ? respell(own) : own))
    .join("\n");
}

export function FaultBox({
  fault: { message, help, place, meant },
  store,
  look = "error",
  children,
}: Props): VNode {
  const show = (): void => {
    if (!store || !place) return;
    store.go("enter", "text");
    store.selection.value = { ...place };
  };
  return (
    <div class={`stack ${look}`}>
      <p>
        <Words text={`${message}${message.endsWith("?") ? "" : "."}`} />
      </p>
      {help.map((line) => (
        <p class="hint">
          <Words text={`${line}.`} />
        </p>
      ))}
      <div class="row">
        {store && place && meant !== null && (
          <Button onPress={() => store.edit({ text: respelled(store.state.text, place, meant) })}>Yes</Button>
        )}
        {store && place && <Button onPress={show}>Show line {place.line}</Button>}
        {children}
      </div>
    </div>
  );
}

export function TextFault({ store, fault }: { store: AnyStore; fault: Fault }): VNode {
  const { text, readable } = store.state;
  const clean = (): void =>
    ifGranted(call("clean", { puzzle: puzzleOf(store), text }), (text) => store.edit({ text }));
  return (
    <FaultBox fault={fault} store={store}>
      <FaceChoices choices={fault.faceChoices} onChoose={(line) => stateRules(store, [line])} />
      {fault.rules.map((line) => (
        <Button onPress={() => stateRules(store, [line])}>Add {line}</Button>
      ))}
      {fault.isLeftOver && <Button onPress={clean}>Make that a comment</Button>}
      {text !== readable && (
        <Button onPress={() => store.edit({ text: readable })}>Go back to before the error</Button>
      )}
    </FaultBox>
  );
}

/** How to use an editor, or that it shows an older text. Both take the same room. */
export function EditorHint({ store, children }: { store: AnyStore; children: string }): VNode {
  const isOlder = store.state.text !== store.state.readable;
  return (
    <div class="overlaid hint">
      <p aria-hidden={isOlder}>{children}</p>
      <p aria-hidden={!isOlder} class="bad">
        The text has an error. This is the puzzle before it, and a tap goes on from here.
      </p>
    </div>
  );
}
