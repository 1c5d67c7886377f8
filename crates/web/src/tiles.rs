//! Edge-matching puzzles: the editor's model, and the searches.

use std::ops::ControlFlow::Continue;

use rotamatch_core::Control;
use rotamatch_core::tiles::{self as solver, Best, Count, Placement, Scope};
use rotamatch_io::tiles::{self as format, Assumption, Document, Json, Layout, Options, Rule};
use rotamatch_io::{Ink, counted, grouped};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::event::{Answer, Outcome, picture, post, warning, watched, written};

/// The page keeps every solution that it can step through.
const MOST_LISTED: u64 = 500;
const PARTIAL_STEPS: u64 = 300_000_000;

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
    let guess = |guess: &Assumption| json!({ "text": guess.to_string(), "rule": guess.rule().as_ref().map(setting) });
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
    match (task, edges.filter(|&&label| document.name(label) == BLANK).count()) {
        (Task::Open, blanks @ 1..) => post(
            "answer",
            Answer {
                headline: format!("{} still to enter", counted(blanks, "edge")),
                ..Answer::default()
            },
        ),
        (Task::Open | Task::Solve, _) => list(document, 1),
        (Task::List, _) => list(document, MOST_LISTED),
        (Task::Count, _) => count(document),
        (Task::Best, _) => best(document),
    }
    Ok(())
}

fn steps(document: &Document, placements: &[Placement]) -> Vec<String> {
    placements.iter().map(|placement| format::instruction(document, placement)).collect()
}

fn list(document: &Document, limit: u64) {
    let (control, json) = (watched(format::describe_progress), Json::new(Some(document), None));
    let visit = |solution: &[Placement]| {
        let answer = Answer {
            headline: "Solved".to_owned(),
            solved: Some(true),
            json: written(|out| json.answer(out, format::Answer::Solved(solution))),
            steps: steps(document, solution),
            ..Answer::default()
        };
        post("solution", answer);
        Continue(())
    };
    let count = solver::for_each_solution(
        document.puzzle(),
        Scope::default().with_limit(limit),
        &control,
        visit,
    );
    if count.distinct > 0 {
        return post("exhausted", count.complete);
    }
    let mut answer =
        no_solution(document, written(|out| json.answer(out, format::Answer::NoSolution)));
    let partial =
        solver::lay_most(document.puzzle(), &Control::new().with_step_limit(PARTIAL_STEPS));
    answer.svg =
        Some(picture(format::layout_panel(document, &Layout::new(document, &partial.placements))));
    answer.explanation =
        Some(written(|out| format::write_partial(out, document, &partial, Ink::Plain)));
    post("answer", answer);
}

/// Posts the verdict at once, and again with the other readings of the file.
fn no_solution(document: &Document, json: String) -> Answer {
    let (headline, mut notes) = ("No solution".to_owned(), format::reasons(document));
    if !document.assumed().is_empty() {
        notes.push(format!(
            "This rests on what was assumed: {}.",
            document.assumptions().join("; ")
        ));
    }
    let mut answer = Answer { headline, solved: Some(false), notes, json, ..Answer::default() };
    post("answer", &answer);
    answer.offers = format::solvable_readings(document)
        .iter()
        .map(|rules| rules.iter().map(setting).collect())
        .collect();
    post("answer", &answer);
    answer
}

fn count(document: &Document) {
    let control = watched(|progress, elapsed| {
        let headline = format!("At least {}", counted(progress.solutions, "solution"));
        post("answer", Answer { headline, ..Answer::default() });
        format::describe_progress(progress, elapsed)
    });
    let count @ Count { pictures, distinct, .. } =
        solver::count(document.puzzle(), Scope::default(), &control);
    let json = written(|out| Json::new(Some(document), None).count(out, count));
    if distinct == 0 {
        no_solution(document, json);
    } else {
        let notes =
            vec![format!("Pictures, in which a turned board counts again: {}.", grouped(pictures))];
        let (headline, solved) =
            (counted(distinct, "distinct solution"), count.complete.then_some(true));
        post("answer", Answer { headline, solved, notes, json, ..Answer::default() });
    }
}

fn best(document: &Document) {
    let report = |best: &Best| {
        let answer = Answer {
            headline: format::describe_best(best),
            solved: best.solvable.filter(|_| best.optimal),
            notes: format::faults(document, &Layout::new(document, &best.placements)),
            json: written(|out| Json::new(Some(document), None).best(out, Some(best))),
            steps: steps(document, &best.placements),
            ..Answer::default()
        };
        post("answer", answer);
    };
    let control = watched(|_, elapsed| {
        (format!("looking for a better board, {} s", elapsed.as_secs()), None)
    });
    report(&solver::best(document.puzzle(), 1, &control, report));
}

/// Posts the board with the first `laid` pieces of `layout`.
pub(crate) fn draw(file: &[u8], layout: &str, laid: usize) -> Outcome {
    let document = &read(file)?;
    let whole = &Layout::read(layout.as_bytes(), document)?[0];
    let shown = Layout::new(document, &whole.placements()[..laid.min(whole.placements().len())]);
    post("picture", picture(format::layout_panel(document, &shown)));
    Ok(())
}
