// The one message that floats above the page, so that it moves nothing.

import { signal } from "@preact/signals";
import type { Outcome } from "./solvers";

export const notice = signal<{ text: string; link?: string } | null>(null);

export function say(text: string, link?: string): void {
  notice.value = { text, link };
}

/** Goes on with the value of `outcome`, or says why nothing was changed. */
export function ifGranted<Value>(outcome: Outcome<Value>, then: (value: Value) => void): void {
  if (outcome.fault) say(`Nothing was changed: ${outcome.fault.message}.`);
  else then(outcome.value);
}
