// From the editor's model of a tiles puzzle back to its text.

import type { Rule, TilesModel } from "../../protocol";
import { lines, spell } from "../../spelling";

/** An edge that is still to be entered. */
export const BLANK = "?";

export function mate({ pairs }: TilesModel, label: string): string {
  return pairs.find((pair) => pair.includes(label))?.find((other) => other !== label) ?? label;
}

/** The pairs are written out, so that a picture is kept while no card shows it. */
export function write(model: TilesModel): string {
  const kept = model.file.split("\n").filter((line) => /^(row|hint): /.test(line));
  const name = (index: number): string =>
    model.names[index] ? `"${model.names[index].replaceAll('"', "'")}": ` : "";
  // `match: same` would take `Cat` and `cat` for one label.
  const paired = [...new Set(model.pairs.flat())];
  const differInCase = new Set(paired.map((label) => label.toLowerCase())).size < paired.length;
  return lines(
    model.board !== null && `board: ${model.board}`,
    !differInCase && "match: same",
    ...model.pairs.map((pair) => `pair: ${pair.map(spell).join(" ")}`),
    `border: ${model.border === null ? "none" : spell(model.border)}`,
    !model.turn && "no-turn: yes",
    model.flip && "flip: yes",
    ...kept,
    ...model.pieces.map((edges, index) => name(index) + edges.map(spell).join(" ")),
  );
}

/** The same text, with these rules in place of any that it states for their keys. */
export function withRules(text: string, rules: Rule[]): string {
  const stated = new RegExp(`^[ \\t]*(${rules.map(([key]) => key).join("|")})[ \\t]*[:=].*\\n?`, "gim");
  const line = ([key, value]: Rule): string => `${key}: ${key === "border" ? spell(value) : value}`;
  return lines(...rules.map(line)) + text.replace(stated, "");
}
