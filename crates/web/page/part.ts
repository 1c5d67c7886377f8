// What each of the parts gives the shell.

import type { ComponentChild } from "preact";
import type { Fault } from "./messages";
import type { Result, Search } from "./search";
import type { AnyStore, Step } from "./store";

export interface Status {
  headline: string;
  /** True only for a success, and null while that is open. */
  isGood: boolean | null;
}

export interface Part {
  title: string;
  lead: string;
  /** What its editor shows, in the plural. */
  pieces: string;
  textHint: string;
  /** Its steps in order, each with its name. */
  steps: [Step, string][];
  /** The first screen's picture, and its ways in before those that all parts have. */
  start?: { picture: () => ComponentChild; ways: [string, () => void][] };
  /** The step that the answer shows, if that is not the one that was asked for. */
  shownStep?: () => Step;
  store: AnyStore;
  searches: Search[];
  /** What is wrong with the text. */
  fault: () => Fault | undefined;
  status: () => Status;
  /** Each of these is a whole screen. */
  editor: () => ComponentChild;
  answer: () => ComponentChild;
  /** What a link carries beside the text, and what to do with that. */
  linked?: { write: () => URLSearchParams; read: (fields: URLSearchParams) => void };
}

export function badText({ state }: AnyStore): Status {
  if (!state.text.trim()) return { headline: "nothing is entered yet", isGood: null };
  return { headline: "the text has an error", isGood: false };
}

export function statusOf({ status, fault, answer: last }: Result, answer = last): Status {
  if (fault) return { headline: "that did not work", isGood: false };
  if (status === "stopped")
    return { headline: `${answer?.headline ?? "no answer yet"} (stopped)`, isGood: null };
  return { headline: answer?.headline ?? "working…", isGood: answer?.solved ?? null };
}
