// What the page asks of the solvers, and what they post back. `src/lib.rs` is the other end.

export type Task = "open" | "solve" | "list" | "count" | "best";
export type Puzzle = "cubes" | "hexagon" | "tiles";
export type Rule = [key: string, value: string];

export type Request =
  | { job: "decode"; most: number }
  | { job: "cubes" | "hexagon"; case: number }
  | { job: "tiles"; task: Task }
  | { job: "draw"; layout: string; laid: number }
  | {
      job: "design";
      board: string;
      sides: number;
      words: string[];
      halves: boolean;
      framed: boolean;
      seed: number;
    }
  | { job: "print"; puzzle: Puzzle; case: number; sideMm: number; lowInk: boolean };

export interface Fault {
  message: string;
  position?: [line: number, column: number] | null;
  help?: string[];
}

export interface Answer {
  headline: string;
  solved: boolean | null;
  notes: string[];
  svg: string | null;
  explanation: string | null;
  json: string;
  steps: string[];
  offers: Rule[][];
}

export interface Swatch {
  name: string;
  fill: string;
  ink: string;
}

export interface JudgeModel<Value> {
  cases: Value[][][];
  open: number;
  /** Each rotation gives the place that each face goes to. */
  extra: { swatches: Swatch[]; rotations?: number[][] };
  warnings: Fault[];
}

export interface Guess {
  text: string;
  rule: Rule | null;
}

export interface TilesModel {
  /** The puzzle as a clean file. */
  file: string;
  board: string | null;
  pieces: string[][];
  names: string[];
  swatches: Swatch[];
  pairs: [string, string][];
  border: string | null;
  turn: boolean;
  flip: boolean;
  assumed: Guess[];
  rivals: Guess[];
  warnings: Fault[];
}

export interface Progress {
  text: string;
  fraction: number | null;
}

/** A handler for each kind of event. */
export interface Listeners<Model = unknown> {
  model?: (model: Model) => void;
  answer?: (answer: Answer) => void;
  solution?: (answer: Answer) => void;
  exhausted?: (isAll: boolean) => void;
  output?: (lines: string) => void;
  progress?: (progress: Progress) => void;
  picture?: (svg: string) => void;
  pages?: (svgs: string[]) => void;
  text?: (text: string) => void;
  fault?: (fault: Fault) => void;
  done?: () => void;
}

export interface Order {
  solvers: WebAssembly.Module;
  request: Request;
  file: Uint8Array;
}
