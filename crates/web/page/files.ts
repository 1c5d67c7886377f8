// Puzzles in and out: files and links.

import { signal } from "@preact/signals";
import { MOST_FILE_BYTES, MOST_LINK_LENGTH, linkTo } from "./memory";
import { ifGranted, say } from "./notice";
import type { Part } from "./part";
import { decode } from "./solvers";
import { type AnyStore, TOO_LARGE } from "./store";

export function download(name: string, text: string): void {
  const address = URL.createObjectURL(
    new Blob([text], { type: name.endsWith(".svg") ? "image/svg+xml" : "text/plain" }),
  );
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A picture goes to Tiles, in whichever part it was opened. */
export const openedPicture = signal<File | null>(null);

export function openFile(store: AnyStore, file: File | undefined): void {
  if (!file) return;
  if (file.type.startsWith("image/")) return void (openedPicture.value = file);
  if (file.size > MOST_FILE_BYTES) return say(TOO_LARGE);
  file.arrayBuffer().then(
    (bytes) => ifGranted(decode(bytes, MOST_FILE_BYTES), (text) => store.load(text, { step: "lay" })),
    () => say("That file cannot be read."),
  );
}

export function share({ store: { name, state }, linked }: Part): void {
  const fields = linked?.write() ?? new URLSearchParams();
  const link = linkTo({ part: name, text: state.text, case: state.case, fields });
  if (link.length > MOST_LINK_LENGTH) return say("This puzzle is too large for a link: download it instead.");
  const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
  const reach =
    location.protocol === "file:"
      ? " This page is a file, so the link works only on this device. For others, download the puzzle."
      : "";
  copy().then(
    () => say(`The link is copied.${reach}`, link),
    () => say(`Copy this link.${reach}`, link),
  );
}
