//! All that passes between the page and the solvers. `page/messages.ts` is generated from it.

use std::fmt::Display;

use rotamatch_core::tiles::Placement;
use rotamatch_io::cubes::FaceOrder;
use rotamatch_io::tiles::Deck;
use rotamatch_io::{Change, Cure, Diagnostic, Summary, Swatch};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Puzzle {
    Cubes,
    Hexagon,
    Tiles,
    Tower,
}

/// A puzzle's text, the colours that its names keep, and the open case, from 0.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Input {
    pub(crate) text: String,
    pub(crate) palette: Vec<Swatch>,
    pub(crate) case: usize,
}

/// What is quick enough to be answered at once, by the [`Reply`] of the same name.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Call {
    ReadTiles(Input),
    WriteDeck(Deck),
    StateRules {
        puzzle: Puzzle,
        text: String,
        lines: Vec<String>,
    },
    Clean {
        puzzle: Puzzle,
        text: String,
    },
    CountCells {
        board: String,
        sides: usize,
    },
    /// The drawing of a board, and what is wrong with it.
    DrawBoard {
        input: Input,
        layout: Vec<Laid>,
    },
    ScoreBoard {
        input: Input,
        layout: Vec<Laid>,
    },
    ReadCase {
        puzzle: Puzzle,
        input: Input,
    },
    EditCase {
        puzzle: Puzzle,
        input: Input,
        changes: Vec<Change>,
    },
    Colour {
        name: String,
        palette: Vec<Swatch>,
        renames: Option<Swatch>,
    },
    Rotations(()),
    ReadWords(String),
    WriteWords(Vec<String>),
    SplitPairs(String),
    /// The board that an order of questions and answers gets.
    ChooseBoard(Order),
    Print {
        puzzle: Puzzle,
        input: Input,
        side_mm: f64,
        low_ink: bool,
        key: Option<Key>,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Reply {
    ReadTiles(Box<TilesModel>),
    WriteDeck(String),
    StateRules(String),
    Clean(String),
    CountCells(usize),
    DrawBoard(String),
    ScoreBoard(Box<Score>),
    ReadCase(CaseModel),
    EditCase(String),
    Colour(Swatch),
    Rotations(Vec<Turn>),
    ReadWords(Vec<String>),
    WriteWords(String),
    SplitPairs(Vec<Vec<String>>),
    ChooseBoard(ChosenBoard),
    Print(Printout),
    Fault(Fault),
}

/// What a worker does, while it posts [`Event`]s.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Job {
    Case { puzzle: Puzzle, input: Input },
    Output { puzzle: Puzzle, text: String },
    Tiles { input: Input, task: Task },
    Best { input: Input, seed: u32 },
    Design(Order),
    Tower { input: Input, task: Task },
    DesignTower { cubes: u8, seed: u32 },
    // These two come with the pixels of a picture of this width.
    GuessCorners { width: usize },
    ReadPhoto { width: usize, block: Block },
}

/// The cards in a photograph.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Block {
    pub(crate) corners: [[f64; 2]; 4],
    pub(crate) across: usize,
    pub(crate) down: usize,
    pub(crate) kinds: usize,
    pub(crate) has_halves: bool,
}

/// What they were read as.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Reading {
    /// The halves of a picture are `n` and `-n`.
    pub(crate) cards: Vec<[i8; 4]>,
    pub(crate) places: Vec<[[f64; 2]; 4]>,
    /// Each edge as its card and side, the surest first, and how many of the last are doubtful.
    pub(crate) ranking: Vec<(usize, usize)>,
    pub(crate) doubtful: usize,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Task {
    Solve,
    List,
    Count,
    Repairs,
    /// Two solutions, if there are: one for the key, and one to show that it is not the only one.
    Key,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Order {
    /// Empty if it is to suit the quiz.
    pub(crate) board: String,
    /// If there is one, the words, the rules and the difficulty are not used.
    pub(crate) quiz: Option<Quiz>,
    pub(crate) title: String,
    pub(crate) sides: usize,
    pub(crate) words: Vec<String>,
    pub(crate) halves: bool,
    pub(crate) rim: Rim,
    pub(crate) spares: usize,
    /// `easy`, `medium` or `hard`.
    pub(crate) difficulty: String,
    pub(crate) seed: u32,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Quiz {
    /// As a file has them.
    pub(crate) pairs: String,
    pub(crate) rim: QuizRim,
    pub(crate) decoys: String,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum QuizRim {
    Blank,
    Decoys,
    Answers,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct ChosenBoard {
    pub(crate) outline: String,
    pub(crate) sides: usize,
    pub(crate) pieces: usize,
    /// The pairs that lie on it, and all of them.
    pub(crate) used: usize,
    pub(crate) pairs: usize,
}

/// What an answer key is made of.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Key {
    /// In JSON: the board of tiles, the stack of a tower, or the names on the target of cubes.
    pub(crate) solution: String,
    /// `None` if the search for another was stopped.
    pub(crate) is_only_one: Option<bool>,
}

/// What a design asks of the rim.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Rim {
    Free,
    Stars,
    Uniform,
    Frame,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub(crate) enum Event {
    Answer(Answer),
    Solution(Answer),
    /// A list has ended, and whether that was all.
    Exhausted(bool),
    /// More lines of the judge's output.
    Output(String),
    Progress {
        text: String,
        fraction: Option<f64>,
    },
    /// The file of a puzzle that is being designed, and at last of the finished one.
    Design(String),
    /// What the maker should know of the finished one.
    Notes(Vec<String>),
    Corners([[f64; 2]; 4]),
    Reading(Reading),
    Fault(Fault),
    Done,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fault {
    message: Box<str>,
    place: Option<Box<Place>>,
    help: Vec<String>,
    /// Rule lines, each of which would settle it.
    rules: Vec<String>,
    /// Whether [`Call::Clean`] would.
    is_left_over: bool,
    /// What was probably meant in place of the marked text.
    meant: Option<Box<str>>,
    /// The orders of a cube's faces that would cure it.
    face_choices: Vec<FaceChoice>,
    /// Whether the text is a tower that says nothing at all about the order of its faces.
    lacks_face_order: bool,
}

/// An order of the faces: its rule line, and for each face its place on a line.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct FaceChoice {
    line: String,
    places: Vec<usize>,
}

/// Both count from 1, and the column in characters.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Place {
    line: u32,
    column: u32,
    marked: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct TilesModel {
    pub(crate) deck: Deck,
    /// The puzzle as a plain file, which stays the same when only the text's form changes.
    pub(crate) plain: String,
    pub(crate) swatches: Vec<Swatch>,
    pub(crate) assumed: Vec<Guess>,
    /// What the text has beside the puzzle, and was not read.
    pub(crate) ignored: Vec<String>,
    pub(crate) rivals: Vec<Guess>,
    pub(crate) typos: Vec<Fault>,
    /// The value of the rule `sides`.
    pub(crate) sides: Option<String>,
    pub(crate) cells: Vec<Cell>,
    /// In the order of a frame.
    pub(crate) rim: Vec<RimEdge>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Cell {
    /// In side lengths.
    pub(crate) centre: [f64; 2],
    /// The direction of its first side, in degrees from the top.
    pub(crate) angle: usize,
    /// For each side, the cell across it and the side of that.
    pub(crate) neighbours: Vec<Option<(usize, usize)>>,
}

/// A piece on the board. A layout has one for each cell, in order.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Laid {
    pub(crate) piece: usize,
    pub(crate) turn: usize,
    pub(crate) flipped: bool,
}

impl From<&Placement> for Laid {
    fn from(&Placement { piece, turn, flipped, .. }: &Placement) -> Self {
        Self { piece, turn, flipped }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Score {
    pub(crate) headline: String,
    pub(crate) notes: Vec<String>,
    /// The edges that do not fit, as their cell and side.
    pub(crate) misfits: Vec<(usize, usize)>,
}

/// What a person should compare with the real puzzle.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Suspect {
    /// Without a piece, it is the frame.
    pub(crate) piece: Option<usize>,
    /// Without a side, the piece may be listed the other way round.
    pub(crate) side: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct RimEdge {
    pub(crate) cell: usize,
    pub(crate) side: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Guess {
    pub(crate) text: String,
    /// The line that states it.
    pub(crate) rule: Option<String>,
}

/// The open case of a judge file.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CaseModel {
    pub(crate) open: usize,
    pub(crate) cases: usize,
    /// The first pieces, and the number of all.
    pub(crate) rows: Vec<Vec<String>>,
    pub(crate) pieces: usize,
    pub(crate) swatches: Vec<Swatch>,
    /// What ended the reading early. The cases before it stand.
    pub(crate) fault: Option<Fault>,
}

/// A rotation of a cube.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Turn {
    /// Where each face goes.
    pub(crate) places: Vec<usize>,
    pub(crate) words: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Plan {
    pub(crate) target: Vec<Swatch>,
    pub(crate) turns: Vec<Turn>,
}

/// A stack, and the graph method that leads to it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub(crate) struct Tower {
    /// Empty if there is no stack.
    pub(crate) turns: Vec<Turn>,
    /// Paragraphs, each with the lines that show it.
    pub(crate) lesson: Vec<(String, Vec<String>)>,
    /// In SVG: the whole graph, and the two subgraphs.
    pub(crate) graphs: Vec<String>,
}

/// A result as the page shows it.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// Whether there is a solution; `None` until that is proven.
    pub(crate) solved: Option<bool>,
    pub(crate) notes: Vec<String>,
    pub(crate) svg: Option<String>,
    /// What the command prints with `--json`.
    pub(crate) json: String,
    /// The board of tiles that was found, if any.
    pub(crate) layout: Vec<Laid>,
    /// The likeliest first.
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) invites_repairs: bool,
    /// Other readings of the file that have a solution, each as its rule lines.
    pub(crate) leads: Vec<Vec<String>>,
    pub(crate) plan: Option<Plan>,
    pub(crate) tower: Option<Tower>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Printout {
    pub(crate) pages: Vec<String>,
    /// Empty until a solution is known.
    pub(crate) key: Vec<String>,
    /// More than was asked for, if the labels need that.
    pub(crate) side_mm: f64,
}

impl From<Summary> for Answer {
    fn from(Summary { headline, is_solvable, notes, .. }: Summary) -> Self {
        Self { headline, solved: is_solvable, notes, ..Self::default() }
    }
}

impl Fault {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string().into(), ..Self::default() }
    }

    pub(crate) fn of(fault: &Diagnostic) -> Self {
        let expected = fault.expectation().map(|expected| format!("expected {expected}"));
        let reading = fault.reading().map(|reading| format!("read {reading}"));
        let face_order = |cure: &Cure| {
            let Cure::Rule("faces", list) = cure else { return None };
            Some(FaceChoice {
                line: cure.line()?,
                places: list.parse::<FaceOrder>().ok()?.places().into(),
            })
        };
        let face_choices: Vec<FaceChoice> = fault.cures().iter().filter_map(face_order).collect();
        // The nets say it better than the advice does.
        let advice = fault.advice().filter(|_| face_choices.is_empty());
        let rules = fault
            .cures()
            .iter()
            .filter(|_| face_choices.is_empty())
            .filter_map(Cure::line)
            .collect();
        let place = |(line, column): (u64, u64)| Place {
            line: line as u32,
            column: column as u32,
            marked: fault.marked().to_owned(),
        };
        Self {
            message: fault.message().into(),
            place: fault.position().map(place).map(Box::new),
            help: expected.into_iter().chain(reading).chain(advice.map(str::to_owned)).collect(),
            rules,
            face_choices,
            lacks_face_order: fault.cures().contains(&Cure::FaceOrder),
            meant: fault.cures().iter().find_map(|cure| match cure {
                Cure::Spelling(meant) => Some(meant.as_str().into()),
                _ => None,
            }),
            is_left_over: fault.cures().contains(&Cure::Clean),
        }
    }
}

impl From<Diagnostic> for Fault {
    fn from(fault: Diagnostic) -> Self {
        Self::of(&fault)
    }
}

/// The same types in TypeScript.
#[cfg(feature = "ts-rs")]
pub fn typescript() -> String {
    use rotamatch_io::tiles::Card;
    use ts_rs::{Config, TS};

    macro_rules! declared {
        ($($type:ty),*) => { [$(format!("\nexport {}\n", <$type>::decl(&Config::new()))),*].concat() };
    }
    let types = declared!(
        Puzzle,
        Input,
        Call,
        Reply,
        Job,
        Task,
        Order,
        Event,
        Fault,
        FaceChoice,
        Place,
        TilesModel,
        RimEdge,
        Rim,
        Guess,
        CaseModel,
        Turn,
        Plan,
        Tower,
        Answer,
        Printout,
        Deck,
        Card,
        Change,
        Cell,
        Laid,
        Score,
        Suspect,
        Swatch,
        Block,
        Reading,
        Quiz,
        QuizRim,
        ChosenBoard,
        Key
    );
    let lines = types.lines().flat_map(|line| [line.trim_end(), "\n"]);
    String::from_iter(
        ["// Generated from src/message.rs by `cargo xtask gen-types`. Do not edit.\n"]
            .into_iter()
            .chain(lines),
    )
}
