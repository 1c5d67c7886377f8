//! Edge-matching puzzles: the editor's model, and the searches.

use std::ops::ControlFlow::Continue;

use rotamatch_io::counted;
use rotamatch_io::tiles::{
    self as format, Document, Format, Guess, Layout, Mode, Options, Question, Report, Rule,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::event::{Answer, Outcome, post, warning, watched, written};

/// The page keeps every solution that it can step through.
const MOST_LISTED: u64 = 500;

/// What the editor writes for an edge that is still to be entered.
const BLANK: &str = "?";

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Task {
    /// As `Solve`, unless edges are blank.
    Open,
    Solve,
    List,
    Count,
    Best,
}

pub(crate) fn read(file: &[u8]) -> Outcome<Document> {
    Ok(format::read(file, &Options::default())?)
}

fn setting(rule: &Rule) -> (&'static str, String) {
    (rule.key(), rule.value())
}

pub(crate) fn model(document: &Document) -> Value {
    let (puzzle, name) = (document.puzzle(), |label| document.name(label));
    let guess =
        |guess: &Guess| json!({ "text": guess.phrase, "rule": guess.rule.as_ref().map(setting) });
    let pieces =
        puzzle.pieces().iter().map(|piece| Vec::from_iter(piece.iter().copied().map(name)));
    json!({
        "file": written(|out| format::write_file(out, document, &[])),
        "board": document.outline().map(|outline| outline.to_string()),
        "pieces": Vec::from_iter(pieces),
        "names": Vec::from_iter((0..puzzle.pieces().len()).filter_map(|piece| document.piece_name(piece))),
        "swatches": format::swatches(document),
        "pairs": Vec::from_iter(puzzle.rules().pairs.iter().map(|&(a, b)| [name(a), name(b)])),
        "border": puzzle.rules().border.map(name),
        "turn": puzzle.rules().turn,
        "flip": puzzle.rules().flip,
        "assumed": Vec::from_iter(document.assumed().iter().map(guess)),
        "rivals": Vec::from_iter(document.rivals().iter().map(guess)),
        "warnings": Vec::from_iter(document.warnings().iter().map(warning)),
    })
}

pub(crate) fn search(file: &[u8], task: Task) -> Outcome {
    let document = &read(file)?;
    post("model", model(document));
    let edges = document.puzzle().pieces().iter().flatten();
    let blanks = edges.filter(|&&label| document.name(label) == BLANK).count();
    let mut question = Question::default();
    (question.mode, question.explain) = match task {
        Task::Open if blanks > 0 => {
            let headline = format!("{} still to enter", counted(blanks, "edge"));
            post("answer", Answer { headline, ..Answer::default() });
            return Ok(());
        }
        Task::Open | Task::Solve => (Mode::List(Some(1)), true),
        Task::List => (Mode::List(Some(MOST_LISTED)), true),
        Task::Count => (Mode::Count(None), false),
        Task::Best => (Mode::Best(1), false),
    };
    // A stop ends the worker, so a count is posted as it grows.
    let control = watched(move |progress, elapsed| {
        if task == Task::Count {
            let headline = format!("At least {}", counted(progress.solutions, "solution"));
            post("answer", Answer { headline, ..Answer::default() });
        }
        format::describe_progress(progress, elapsed)
    });
    show(&format::ask(document, &question, &control, |early| {
        show(early);
        Continue(())
    }));
    Ok(())
}

fn show(report: &Report) {
    if let Some(is_complete) = report.is_list_complete() {
        return post("exhausted", is_complete);
    }
    let (summary, leads) = (report.summary(), report.leads().unwrap_or_default());
    let answer = Answer {
        headline: summary.headline,
        solved: summary.is_solvable,
        notes: summary.notes,
        svg: summary.fullest.as_ref().and_then(|_| report.drawing()),
        explanation: summary.fullest,
        json: written(|out| report.write(out, Format::Json)),
        steps: summary.instructions,
        offers: leads.iter().map(|rules| rules.iter().map(setting).collect()).collect(),
    };
    post(if report.is_listed() { "solution" } else { "answer" }, answer);
}

/// Posts the board with the first `laid` pieces of `layout`.
pub(crate) fn draw(file: &[u8], layout: &str, laid: usize) -> Outcome {
    let document = &read(file)?;
    post("picture", Layout::read(layout.as_bytes(), document)?[0].drawing(document, laid));
    Ok(())
}
