// The editors write their puzzles as text; only the solvers' own readers read it.

/** A label in a form that reads back as itself. */
export function spell(label: string): string {
  return /^-?[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(label) ? label : `"${label.replaceAll('"', '""')}"`;
}

export function lines(...rows: (string | false)[]): string {
  return `${rows.filter((row) => row !== false).join("\n")}\n`;
}
