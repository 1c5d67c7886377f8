// The browser's Back and Forward. Each screen has an entry in the tab's history.

import { type ReadonlySignal, effect } from "@preact/signals";
import { entry } from "./memory";

/** Keeps the history in step with `screen`, and has `show` go to the screen of an entry. */
export function followHistory(screen: ReadonlySignal<string>, show: (screen: string) => void): void {
  let isGoingBack = false;
  const record = (): void => {
    const now = screen.value;
    const known = entry();
    if (isGoingBack || now === known.screen) return;
    if (known.screen === undefined) {
      history.replaceState({ ...known, screen: now }, "");
    } else if (now === known.before) {
      isGoingBack = true;
      history.back();
    } else {
      history.pushState({ ...known, screen: now, before: known.screen }, "");
    }
  };
  addEventListener("popstate", () => {
    const wanted = entry().screen;
    if (!isGoingBack) {
      if (wanted !== undefined) show(wanted);
      return;
    }
    // The page has gone back already, and may have gone on since.
    isGoingBack = false;
    record();
  });
  effect(record);
}
