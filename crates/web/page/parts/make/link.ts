// What a link to Make carries beside the puzzle: the form, and what is printed how.

import { batch } from "@preact/signals";
import type { Puzzle } from "../../messages";
import { call } from "../../solvers";
import { DIFFICULTIES, MOST_SPARES, QUIZ_RIMS, RIMS, writePairs } from "./form";
import { type Make, SIDES_MM } from "./state";

export function writeLink({ store, form, sideMm, lowInk, parts }: Make): URLSearchParams {
  const { subject } = store.state;
  const { kind, title, words, board, halves, rim, spares, difficulty } = form.value;
  const fields = new URLSearchParams({
    words,
    board: board.outline ?? "",
    sides: String(board.sides),
    halves: String(halves),
    rim,
    spares: String(spares),
    difficulty,
    mm: String(sideMm.value),
    "low-ink": String(lowInk.value),
  });
  if (title) fields.set("title", title);
  if (kind === "pairs") {
    fields.set("pairs", writePairs(form.value.pairs));
    fields.set("pairs-rim", form.value.quizRim);
    fields.set("decoys", form.value.decoys);
    fields.set("own-board", String(form.value.choosesBoard));
  }
  if (subject) {
    const { state } = parts[subject].store;
    fields.set("print", subject);
    fields.set("print-text", state.text);
    fields.set("print-case", String(state.case + 1));
  }
  return fields;
}

/** A link may have been cut short or edited, so each field that makes no sense is passed over. */
export function readLink({ store, form, sideMm, lowInk, parts }: Make, fields: URLSearchParams): void {
  const words = fields.get("words");
  if (words === null) return;
  const number = (name: string): number => Number(/^\d{1,9}$/.exec(fields.get(name) ?? "")?.[0] ?? 0);
  const outline = fields.get("board") ?? "";
  const sides = number("sides");
  const mm = number("mm");
  const cells = call("splitPairs", fields.get("pairs") ?? "").value ?? [];
  const subject = (Object.keys(parts) as Puzzle[]).find((puzzle) => puzzle === fields.get("print")) ?? null;
  batch(() => {
    if (subject)
      parts[subject].store.load(fields.get("print-text") ?? "", {
        case: Math.max(number("print-case") - 1, 0),
      });
    if (mm >= SIDES_MM[0] && mm <= SIDES_MM[1]) sideMm.value = mm;
    lowInk.value = fields.get("low-ink") === "true";
    store.adjust({
      subject,
      form: {
        kind: fields.has("pairs") ? "pairs" : "words",
        title: fields.get("title") ?? "",
        pairs: cells.map(([question = "", answer = ""]) => [question, answer]),
        quizRim: QUIZ_RIMS.find(([rim]) => rim === fields.get("pairs-rim"))?.[0] ?? "blank",
        decoys: fields.get("decoys") ?? "",
        choosesBoard: fields.get("own-board") === "true",
        words,
        board: call("countCells", { board: outline, sides }).value ? { outline, sides } : form.value.board,
        halves: fields.get("halves") === "true",
        rim: RIMS.find(([rim]) => rim === fields.get("rim"))?.[0] ?? "free",
        spares: Math.min(number("spares"), MOST_SPARES),
        difficulty: DIFFICULTIES.find((level) => level === fields.get("difficulty")) ?? "easy",
      },
    });
  });
}
