// A part's first screen: what it does, the ways in, and recent work.

import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Part } from "./part";
import { type Work, forget, recentWork } from "./recent";
import type { Common } from "./store";
import { Button } from "./widgets/controls";
import { Screen } from "./widgets/screen";

const NAMES_SHOWN = 4;

/** Some of its names, which is how people know a puzzle again. */
function describe({ palette, text }: Common): string {
  const names = [...new Set(palette.map(({ name }) => name.replace(/ (head|tail)$/, "")))].filter(
    (name) => name !== "?",
  );
  const shown = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  return shown || text.trim().slice(0, 30) || "An empty list";
}

function Recent({ part: { store } }: { part: Part }): VNode | null {
  // A forgotten entry keeps its place, so that no other slides under the finger.
  const all = useSignal<(Work<Common> | null)[]>(recentWork<Common>(store.name));
  const open = (state: Common): void => {
    const way = state.way === "text" ? "text" : "pieces";
    if (state.stamp === store.state.stamp) store.go("enter", way);
    else store.load(state.text, { ...state, readable: state.readable || state.text, way });
  };
  const row = (work: Work<Common> | null): VNode => {
    if (!work) return <li class="hint">Forgotten</li>;
    const name = describe(work.state);
    const drop = (): void => {
      forget(store.name, work.state.work);
      all.value = all.value.map((other) => (other === work ? null : other));
    };
    return (
      <li>
        <Button onPress={() => open(work.state)}>
          {name}{" "}
          <small>
            {new Date(work.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
          </small>
        </Button>
        <Button class="link" label={`Forget ${name}`} onPress={drop}>
          Forget
        </Button>
      </li>
    );
  };
  if (!all.value.length) return null;
  return (
    <>
      <h3>Recent work</h3>
      <ul class="recent" aria-label="Recent work">
        {all.value.map(row)}
      </ul>
    </>
  );
}

export function Start({ part }: { part: Part }): VNode {
  const { store, start } = part;
  const ways: [string, () => void][] = [
    ...(start?.ways ?? []),
    ["Paste or open a list", () => store.load("", { way: "text" })],
    ["Try an example", () => store.load(store.fresh.text)],
  ];
  return (
    <Screen name={`${store.name} start`}>
      <div class="start">
        <h2>{part.title}</h2>
        <p>{part.lead}</p>
        <div class="emblem">{start?.picture()}</div>
        {ways.map(([name, go], at) => (
          <Button class={at ? undefined : "primary"} onPress={go}>
            {name}
          </Button>
        ))}
        <Recent part={part} />
        <p class="hint">Everything happens on this device, and nothing is sent anywhere.</p>
      </div>
    </Screen>
  );
}
