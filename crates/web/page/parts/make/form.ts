// The form for a design, and the order that follows from it.

import type { Order, QuizRim, Rim, TilesModel } from "../../messages";
import { call } from "../../solvers";
import type { Board } from "../../widgets/board-choice";
import { nameOf, sidesOf } from "../tiles/model";

/** A question and its answer. */
export type Pair = [string, string];

export interface Form {
  kind: "words" | "pairs";
  title: string;
  board: Board;
  words: string;
  halves: boolean;
  rim: Rim;
  spares: number;
  difficulty: string;
  pairs: Pair[];
  /** Whether the pairs go on `board`, and not on the one that suits their number. */
  choosesBoard: boolean;
  quizRim: QuizRim;
  decoys: string;
}

export const DIFFICULTIES = ["easy", "medium", "hard"];
export const RIMS: [Rim, string][] = [
  ["free", "Anything"],
  ["stars", "Stars, which make it easier"],
  ["uniform", "The first word all round"],
  ["frame", "A printed frame"],
];
export const QUIZ_RIMS: [QuizRim, string][] = [
  ["blank", "Nothing"],
  ["answers", "Answers again, to give nothing away"],
  ["decoys", "Decoys of my own"],
];
export const MOST_SPARES = 50;

/** The form that shows a puzzle. */
export function formOf({ deck, cells }: TilesModel): Form {
  const { pictures, border, board, cards, frame } = deck;
  const inside = pictures.filter((picture) => picture[0] !== border);
  const named = deck.has_answers ? [] : inside;
  const quizzed = deck.has_answers ? inside : [];
  const decoys = quizzed.filter((picture) => picture.length === 1).flat();
  const usualRim = deck.uniform_border ? "uniform" : "free";
  const unblankRim = decoys.length ? "decoys" : "answers";
  return {
    kind: deck.has_answers ? "pairs" : "words",
    title: deck.title ?? "",
    board: board === null ? { outline: "3x3", sides: 4 } : { outline: board, sides: sidesOf(deck) },
    words: call("writeWords", named.map(nameOf)).value ?? "",
    halves: named.some((picture) => picture.length > 1),
    rim: frame.length ? "frame" : border !== null && !deck.has_answers ? "stars" : usualRim,
    spares: cards.length - cells.length,
    difficulty: "medium",
    pairs: quizzed.filter((picture): picture is Pair => picture.length === 2),
    choosesBoard: false,
    quizRim: deck.has_answers && border === null ? unblankRim : "blank",
    decoys: call("writeWords", decoys).value ?? "",
  };
}

/** As a spreadsheet copies them, so that the line of a fault is the number of its row. */
export function writePairs(pairs: Pair[]): string {
  const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;
  return pairs.map((pair) => pair.map(quoted).join("\t")).join("\n");
}

export function orderOf(form: Form, seed: number): Order {
  const { board, title, halves, rim, spares, difficulty } = form;
  const isQuiz = form.kind === "pairs";
  return {
    board: isQuiz && !form.choosesBoard ? "" : (board.outline ?? ""),
    sides: board.sides,
    quiz: isQuiz ? { pairs: writePairs(form.pairs), rim: form.quizRim, decoys: form.decoys } : null,
    words: call("readWords", form.words).value ?? [],
    title,
    halves,
    rim,
    spares,
    difficulty,
    seed,
  };
}
