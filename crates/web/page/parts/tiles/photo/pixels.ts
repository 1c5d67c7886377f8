// Pictures on canvases: opening a file, its pixels for the reader, and the cards cut out.

import type { Reading } from "../../../messages";
import type { Photo } from "./album";

/** In pixels: the longer side of a photograph as it is kept, and the side of a card. */
const LONGEST_SIDE = 1600;
const FACE_SIDE = 288;
const QUALITY = 0.9;

function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser has no canvas");
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  return pen;
}

/** Upright and small, and without what the camera noted, such as where it was. */
export async function photoFrom(file: File): Promise<Photo> {
  const whole = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(whole.width, whole.height));
  const width = Math.ceil(whole.width * scale);
  const height = Math.ceil(whole.height * scale);
  const pen = blankCanvas(width, height);
  pen.drawImage(whole, 0, 0, width, height);
  whole.close();
  return { picture: pen.canvas.toDataURL("image/jpeg", QUALITY), width, height };
}

export async function canvasOf({ picture, width, height }: Photo): Promise<CanvasRenderingContext2D> {
  const image = Object.assign(new Image(), { src: picture });
  await image.decode();
  const pen = blankCanvas(width, height);
  pen.drawImage(image, 0, 0);
  return pen;
}

/** Over one card the perspective is slight, so it is taken for the nearest parallelogram. */
export function faceAt(canvas: HTMLCanvasElement, [a, b, c, d]: Reading["places"][number]): string {
  const right = (axis: 0 | 1): number => (b[axis] - a[axis] + c[axis] - d[axis]) / 2;
  const down = (axis: 0 | 1): number => (d[axis] - a[axis] + c[axis] - b[axis]) / 2;
  const origin = (axis: 0 | 1): number => (3 * a[axis] + b[axis] + d[axis] - c[axis]) / 4;
  const toPhoto = new DOMMatrix([right(0), right(1), down(0), down(1), origin(0), origin(1)]);
  const pen = blankCanvas(FACE_SIDE, FACE_SIDE);
  pen.setTransform(toPhoto.scale(1 / FACE_SIDE).inverse());
  pen.drawImage(canvas, 0, 0);
  return pen.canvas.toDataURL("image/jpeg", QUALITY);
}
