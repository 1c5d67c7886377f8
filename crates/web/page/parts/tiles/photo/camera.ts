// From a picture file to a puzzle: the guess at the corners, and the reading.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { openedPicture } from "../../../files";
import type { Block, Card, Job, Reading } from "../../../messages";
import { ifGranted, say } from "../../../notice";
import { freshName } from "../../../recent";
import { Search } from "../../../search";
import { call } from "../../../solvers";
import type { Common, Store } from "../../../store";
import { plainDeck } from "../model";
import { type Photo, commentFor, keepPhoto, photoNamed, sweepPhotos } from "./album";
import { canvasOf, faceAt, photoFrom } from "./pixels";

/** A photograph by its name, and what is to be read in it. The corners come with the guess. */
export type Shot = Omit<Block, "corners"> & { name: string; corners: Block["corners"] | null };

type State = Common & { shot: Shot | null };

export const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

export class Camera {
  private readonly name = computed(() => {
    const { way, shot } = this.store.state;
    return way === "photo" ? shot?.name : undefined;
  });
  readonly photo = computed(() => (this.name.value ? photoNamed(this.name.value) : null));
  /** The photograph, once it is on a canvas. */
  private readonly drawn = signal<{ photo: Photo; pen: CanvasRenderingContext2D } | null>(null);
  private readonly isAsked = signal(false);
  readonly isOpening = signal(false);
  readonly search: Search;

  constructor(private readonly store: Pick<Store<State>, "state" | "adjust" | "load">) {
    this.search = new Search(
      () => this.job(),
      () => this.pixels(),
    );
    effect(() => {
      const file = openedPicture.value;
      if (file) untracked(() => void this.open(file));
    });
    effect(() => {
      const photo = this.photo.value;
      if (photo) void canvasOf(photo).then((pen) => (this.drawn.value = { photo, pen }));
    });
    effect(() => {
      const { corners, reading } = this.search.result.value;
      if (corners) untracked(() => this.change({ corners }));
      if (reading) untracked(() => this.adopt(reading));
    });
    sweepPhotos();
  }

  change(change: Partial<Shot>): void {
    const { shot } = this.store.state;
    batch(() => {
      this.isAsked.value = false;
      this.store.adjust({ shot: shot && { ...shot, ...change } });
    });
  }

  read(): void {
    this.isAsked.value = true;
  }

  private job(): Job | null {
    const { shot } = this.store.state;
    const photo = this.photo.value;
    if (!shot || !photo || this.drawn.value?.photo !== photo) return null;
    const { width } = photo;
    if (!shot.corners) return { guessCorners: { width } };
    return this.isAsked.value ? { readPhoto: { width, block: { ...shot, corners: shot.corners } } } : null;
  }

  private pixels(): Uint8ClampedArray | undefined {
    const drawn = this.drawn.peek();
    return drawn?.pen.getImageData(0, 0, drawn.photo.width, drawn.photo.height).data;
  }

  private async open(file: File): Promise<void> {
    this.isOpening.value = true;
    const photo = await photoFrom(file).catch(() => null);
    this.isOpening.value = false;
    if (!photo) return say("This browser cannot show that picture. Export it as JPEG or PNG.");
    const name = freshName();
    const shot = { name, corners: null, across: 3, down: 3, kinds: 8, hasHalves: true };
    batch(() => {
      keepPhoto(name, photo);
      this.isAsked.value = false;
      this.store.adjust({ step: "enter", way: "photo", shot });
    });
  }

  /** Each reading is kept under a name of its own, since Undo may go back to an earlier one. */
  private adopt(reading: Reading): void {
    const { shot } = this.store.state;
    const drawn = this.drawn.peek();
    if (!shot || !drawn) return;
    const name = freshName();
    const halves = shot.hasHalves ? 2 : 1;
    const letterOf = (kind: number): string =>
      LETTERS[halves * (Math.abs(kind) - 1) + Number(kind < 0)] ?? "";
    const pictures = Array.from({ length: Math.ceil(shot.kinds / halves) }, (_, at) =>
      LETTERS.slice(halves * at, halves * (at + 1)),
    );
    const card = (kinds: number[], at: number): Card => ({
      name: null,
      edges: kinds.map(letterOf),
      beside: commentFor(name, at),
      below: [],
    });
    const deck = plainDeck(`${shot.across}x${shot.down}`, pictures, reading.cards.map(card));
    const faces = reading.places.map((place) => faceAt(drawn.pen.canvas, place));
    batch(() => {
      this.isAsked.value = false;
      keepPhoto(name, { ...drawn.photo, reading, faces });
      ifGranted(call("writeDeck", deck), (text) => this.store.load(text, { shot: { ...shot, name } }));
    });
  }
}
