// Generated from src/message.rs by `cargo xtask gen-types`. Do not edit.

export type Puzzle = "cubes" | "hexagon" | "tiles" | "tower";

export type Input = { text: string, palette: Array<Swatch>, case: number, };

export type Call = { "readTiles": Input } | { "writeDeck": Deck } | { "stateRules": { puzzle: Puzzle, text: string, lines: Array<string>, } } | { "clean": { puzzle: Puzzle, text: string, } } | { "countCells": { board: string, sides: number, } } | { "drawBoard": { input: Input, layout: Array<Laid>, } } | { "scoreBoard": { input: Input, layout: Array<Laid>, } } | { "readCase": { puzzle: Puzzle, input: Input, } } | { "editCase": { puzzle: Puzzle, input: Input, changes: Array<Change>, } } | { "colour": { name: string, palette: Array<Swatch>, renames: Swatch | null, } } | { "rotations": null } | { "readWords": string } | { "writeWords": Array<string> } | { "splitPairs": string } | { "chooseBoard": Order } | { "print": { puzzle: Puzzle, input: Input, sideMm: number, lowInk: boolean, key: Key | null, } };

export type Reply = { "readTiles": TilesModel } | { "writeDeck": string } | { "stateRules": string } | { "clean": string } | { "countCells": number } | { "drawBoard": string } | { "scoreBoard": Score } | { "readCase": CaseModel } | { "editCase": string } | { "colour": Swatch } | { "rotations": Array<Turn> } | { "readWords": Array<string> } | { "writeWords": string } | { "splitPairs": Array<Array<string>> } | { "chooseBoard": ChosenBoard } | { "print": Printout } | { "fault": Fault };

export type Job = { "case": { puzzle: Puzzle, input: Input, } } | { "output": { puzzle: Puzzle, text: string, } } | { "tiles": { input: Input, task: Task, } } | { "best": { input: Input, seed: number, } } | { "design": Order } | { "tower": { input: Input, task: Task, } } | { "designTower": { cubes: number, seed: number, } } | { "guessCorners": { width: number, } } | { "readPhoto": { width: number, block: Block, } };

export type Task = "solve" | "list" | "count" | "repairs" | "key";

export type Order = {
/**
 * Empty if it is to suit the quiz.
 */
board: string,
/**
 * If there is one, the words, the rules and the difficulty are not used.
 */
quiz: Quiz | null, title: string, sides: number, words: Array<string>, halves: boolean, rim: Rim, spares: number,
/**
 * `easy`, `medium` or `hard`.
 */
difficulty: string, seed: number, };

export type Event = { "kind": "answer", "value": Answer } | { "kind": "solution", "value": Answer } | { "kind": "exhausted", "value": boolean } | { "kind": "output", "value": string } | { "kind": "progress", "value": { text: string, fraction: number | null, } } | { "kind": "design", "value": string } | { "kind": "notes", "value": Array<string> } | { "kind": "corners", "value": [[number, number], [number, number], [number, number], [number, number]] } | { "kind": "reading", "value": Reading } | { "kind": "fault", "value": Fault } | { "kind": "done" };

export type Fault = { message: string, place: Place | null, help: Array<string>,
/**
 * Rule lines, each of which would settle it.
 */
rules: Array<string>,
/**
 * Whether [`Call::Clean`] would.
 */
isLeftOver: boolean,
/**
 * What was probably meant in place of the marked text.
 */
meant: string | null,
/**
 * The orders of a cube's faces that would cure it.
 */
faceChoices: Array<FaceChoice>,
/**
 * Whether the text is a tower that says nothing at all about the order of its faces.
 */
lacksFaceOrder: boolean, };

export type FaceChoice = { line: string, places: Array<number>, };

export type Place = { line: number, column: number, marked: string, };

export type TilesModel = { deck: Deck,
/**
 * The puzzle as a plain file, which stays the same when only the text's form changes.
 */
plain: string, swatches: Array<Swatch>, assumed: Array<Guess>,
/**
 * What the text has beside the puzzle, and was not read.
 */
ignored: Array<string>, rivals: Array<Guess>, typos: Array<Fault>,
/**
 * The value of the rule `sides`.
 */
sides: string | null, cells: Array<Cell>,
/**
 * In the order of a frame.
 */
rim: Array<RimEdge>, };

export type RimEdge = { cell: number, side: number, };

export type Rim = "free" | "stars" | "uniform" | "frame";

export type Guess = { text: string,
/**
 * The line that states it.
 */
rule: string | null, };

export type CaseModel = { open: number, cases: number,
/**
 * The first pieces, and the number of all.
 */
rows: Array<Array<string>>, pieces: number, swatches: Array<Swatch>,
/**
 * What ended the reading early. The cases before it stand.
 */
fault: Fault | null, };

export type Turn = {
/**
 * Where each face goes.
 */
places: Array<number>, words: string, };

export type Plan = { target: Array<Swatch>, turns: Array<Turn>, };

export type Tower = {
/**
 * Empty if there is no stack.
 */
turns: Array<Turn>,
/**
 * Paragraphs, each with the lines that show it.
 */
lesson: Array<[string, Array<string>]>,
/**
 * In SVG: the whole graph, and the two subgraphs.
 */
graphs: Array<string>, };

export type Answer = { headline: string,
/**
 * Whether there is a solution; `None` until that is proven.
 */
solved: boolean | null, notes: Array<string>, svg: string | null,
/**
 * What the command prints with `--json`.
 */
json: string,
/**
 * The board of tiles that was found, if any.
 */
layout: Array<Laid>,
/**
 * The likeliest first.
 */
suspects: Array<Suspect>, invitesRepairs: boolean,
/**
 * Other readings of the file that have a solution, each as its rule lines.
 */
leads: Array<Array<string>>, plan: Plan | null, tower: Tower | null, };

export type Printout = { pages: Array<string>,
/**
 * Empty until a solution is known.
 */
key: Array<string>,
/**
 * More than was asked for, if the labels need that.
 */
sideMm: number, };

export type Deck = {
/**
 * The comments above the first card.
 */
above: Array<string>,
/**
 * What a sheet is headed with.
 */
title: string | null,
/**
 * Whether each pair is a question and its answer, and no other label fits anything.
 */
has_answers: boolean,
/**
 * The board's name, unless it is drawn.
 */
board: string | null,
/**
 * The lines that draw it.
 */
rows: Array<string>,
/**
 * The lines of the hints.
 */
hints: Array<string>,
/**
 * Each is a label that fits itself, or two that fit each other. No card need show it.
 */
pictures: Array<Array<string>>,
/**
 * The label on the rim.
 */
border: string | null,
/**
 * Whether the rim shows any one label.
 */
uniform_border: boolean,
/**
 * What is printed beside each edge of the rim, if there is a frame.
 */
frame: Array<string | null>,
/**
 * Whether cards may be left over.
 */
spare: boolean,
/**
 * Whether cards may be turned.
 */
turn: boolean,
/**
 * Whether they may be turned over.
 */
flip: boolean,
/**
 * One for each cell, and any spare ones.
 */
cards: Array<Card>, };

export type Card = {
/**
 * What the file calls it.
 */
name: string | null,
/**
 * Its labels, clockwise from the top, as far as they are entered.
 */
edges: Array<string | null>,
/**
 * The comment on its line.
 */
beside: string | null,
/**
 * The comments between it and the next card.
 */
below: Array<string>, };

export type Change = { "Set": { piece: number, side: number, value: string, } } | { "Add": { values: Array<string>, } } | { "Remove": { piece: number, } };

export type Cell = {
/**
 * In side lengths.
 */
centre: [number, number],
/**
 * The direction of its first side, in degrees from the top.
 */
angle: number,
/**
 * For each side, the cell across it and the side of that.
 */
neighbours: Array<[number, number] | null>, };

export type Laid = { piece: number, turn: number, flipped: boolean, };

export type Score = { headline: string, notes: Array<string>,
/**
 * The edges that do not fit, as their cell and side.
 */
misfits: Array<[number, number]>, };

export type Suspect = {
/**
 * Without a piece, it is the frame.
 */
piece: number | null,
/**
 * Without a side, the piece may be listed the other way round.
 */
side: number | null, };

export type Swatch = {
/**
 * What it is called.
 */
name: string,
/**
 * Its colour, for CSS or SVG.
 */
fill: string,
/**
 * The colour of text on it.
 */
ink: string,
/**
 * The number of the hatching on it, or 0.
 */
hatching: number, };

export type Block = { corners: [[number, number], [number, number], [number, number], [number, number]], across: number, down: number, kinds: number, hasHalves: boolean, };

export type Reading = {
/**
 * The halves of a picture are `n` and `-n`.
 */
cards: Array<[number, number, number, number]>, places: Array<[[number, number], [number, number], [number, number], [number, number]]>,
/**
 * Each edge as its card and side, the surest first, and how many of the last are doubtful.
 */
ranking: Array<[number, number]>, doubtful: number, };

export type Quiz = {
/**
 * As a file has them.
 */
pairs: string, rim: QuizRim, decoys: string, };

export type QuizRim = "blank" | "decoys" | "answers";

export type ChosenBoard = { outline: string, sides: number, pieces: number,
/**
 * The pairs that lie on it, and all of them.
 */
used: number, pairs: number, };

export type Key = {
/**
 * In JSON: the board of tiles, the stack of a tower, or the names on the target of cubes.
 */
solution: string,
/**
 * `None` if the search for another was stopped.
 */
isOnlyOne: boolean | null, };
