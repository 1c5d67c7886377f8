// What each of the parts gives the frame.

import type { ComponentChild } from "preact";
import type { Fault } from "./messages";
import type { Result, Search } from "./search";
import type { AnyStore } from "./store";

export interface Status {
  headline: string;
  /** True only for a success, and null while that is open. */
  isGood: boolean | null;
}

export interface Part {
  title: string;
  lead: string;
  editorName: string;
  textHint: string;
  store: AnyStore;
  searches: Search[];
  /** What is wrong with the text. */
  fault: () => Fault | undefined;
  status: () => Status;
  editor: () => ComponentChild;
  answer: () => ComponentChild;
  /** What to offer beside the status. */
  shortcut?: () => ComponentChild;
  /** What a link carries beside the text, and what to do with that. */
  linked?: { write: () => URLSearchParams; read: (fields: URLSearchParams) => void };
}

export const BAD_TEXT: Status = { headline: "the text has an error", isGood: false };

export function statusOf({ status, fault, answer: last }: Result, answer = last): Status {
  if (fault) return { headline: "that did not work", isGood: false };
  if (status === "stopped")
    return { headline: `${answer?.headline ?? "no answer yet"} (stopped)`, isGood: null };
  return { headline: answer?.headline ?? "working…", isGood: answer?.solved ?? null };
}
