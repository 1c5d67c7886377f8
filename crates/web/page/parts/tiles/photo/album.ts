// The photographs on this device, and the cards that were cut from them.
//
// A card names its picture in a comment. So the picture follows it through every edit, Undo and the list of
// recent work, while the text and a link hold nothing of the picture itself.

import { signal } from "@preact/signals";
import { createStore, del, get, keys, set } from "idb-keyval";
import { isMentioned } from "../../../memory";
import type { Card, Reading } from "../../../messages";
import { say } from "../../../notice";

export interface Photo {
  /** A `data:` URL, as each of `faces` is. */
  picture: string;
  width: number;
  height: number;
  /** These two are there once it has been read. */
  reading?: Reading;
  faces?: string[];
}

/** A card as the camera saw it. */
export interface Likeness {
  face: string;
  photo: Photo;
  place: Reading["places"][number];
  /** For each side: its place among all edges, the surest first, and whether it is doubtful. */
  sides: { rank: number; isDoubtful: boolean }[];
}

const shelf = createStore("rotamatch", "photos");
/** `null` for one that this device does not have. */
const loaded = signal<Record<string, Photo | null>>({});
const requested = new Set<string>();

/** The browser's database, which some refuse at once and some later. */
async function attempt<Value>(action: () => Promise<Value>): Promise<Value | null> {
  try {
    return await action();
  } catch {
    return null;
  }
}

/** It is `undefined` while it is being fetched. */
export function photoNamed(name: string): Photo | null | undefined {
  if (!requested.has(name)) {
    requested.add(name);
    void attempt(() => get<Photo>(name, shelf)).then((photo) => {
      loaded.value = { ...loaded.peek(), [name]: photo ?? null };
    });
  }
  return loaded.value[name];
}

export function keepPhoto(name: string, photo: Photo): void {
  requested.add(name);
  loaded.value = { ...loaded.peek(), [name]: photo };
  void attempt(() => set(name, photo, shelf)).then((outcome) => {
    if (outcome === null) say("This browser will not keep the photograph, so a reload loses the pictures.");
  });
}

/** Deletes the photographs of which no stored work or step of Undo speaks any more. */
export function sweepPhotos(): void {
  void attempt(async () => {
    for (const name of await keys<string>(shelf)) if (!isMentioned(name)) await del(name, shelf);
  });
}

export function commentFor(name: string, card: number): string {
  return `# card ${card + 1} of photo ${name}`;
}

export function likenessOf(own: Card | undefined): Likeness | undefined {
  const beside = own?.edges.length === 4 ? own.beside : null;
  const [, number, name] = /^# card (\d+) of photo ([a-z\d]+)$/.exec(beside ?? "") ?? [];
  const photo = name === undefined ? null : photoNamed(name);
  const card = Number(number) - 1;
  const face = photo?.faces?.[card];
  const place = photo?.reading?.places[card];
  if (!photo?.reading || !face || !place) return undefined;
  const { ranking, doubtful } = photo.reading;
  const sides = place.map((_, side) => {
    const rank = ranking.findIndex((edge) => edge[0] === card && edge[1] === side);
    return { rank, isDoubtful: rank >= ranking.length - doubtful };
  });
  return { face, photo, place, sides };
}
