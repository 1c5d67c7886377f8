//! Edge-matching puzzles: the editor's model, and the searches.

use std::ops::ControlFlow::Continue;

use rotamatch_core::tiles::{Attempt, Change, Placement, Progress};
use rotamatch_io::tiles::{
    self as format, Deck, Document, Finding, Layout, Mode, Options, Question, Report, Rule,
};
use rotamatch_io::{Format, Summary, counted};

use crate::event::{Outcome, post, watched, written};
use crate::message::{
    Answer, Cell, Event, Fault, Guess, Input, Laid, RimEdge, Score, Suspect, Task, TilesModel,
};

/// The page keeps every solution that it can step through.
pub(crate) const MOST_LISTED: u64 = 500;

/// The bytes for the best board, which a phone can spare.
const MEMORY: usize = 200_000_000;

pub(crate) fn read(input: &Input) -> Outcome<Document> {
    Ok(format::read(input.text.as_bytes(), &Options::default())?
        .with_swatches(input.palette.clone())
        .counted_from_one())
}

pub(crate) fn model(input: &Input) -> Outcome<TilesModel> {
    let document = &read(input)?;
    let guess = |guess: format::Guess| Guess {
        text: guess.phrase,
        rule: guess.rule.as_ref().map(Rule::to_string),
    };
    let board = document.puzzle().board();
    let cell = |cell: usize| Cell {
        centre: board.centre(cell),
        angle: if board.cells()[cell].points_up { 180 } else { 0 },
        neighbours: (0..board.shape().sides()).map(|side| board.neighbour(cell, side)).collect(),
    };
    Ok(TilesModel {
        deck: Deck::of(document),
        plain: written(|out| format::write_file(out, document, &[])),
        swatches: format::swatches(document),
        assumed: document.assumed().into_iter().map(guess).collect(),
        ignored: document.ignored().iter().map(ToString::to_string).collect(),
        rivals: document.rivals().into_iter().map(guess).collect(),
        typos: document.warnings().iter().map(Fault::of).collect(),
        cells: (0..board.cells().len()).map(cell).collect(),
        rim: board.rim().into_iter().map(|(cell, side)| RimEdge { cell, side }).collect(),
        sides: document.side_order().map(|order| order.to_string()),
    })
}

/// Fails if the rules would spoil a text that reads as it is.
pub(crate) fn state_rules(text: &str, lines: &[String]) -> Outcome<String> {
    let read = |text: &str| format::read(text.as_bytes(), &Options::default());
    let changed = format::with_rules(text, lines);
    match read(&changed) {
        Err(fault) if read(text).is_ok() => Err(fault.into()),
        _ => Ok(changed),
    }
}

pub(crate) fn clean(text: &str) -> Outcome<String> {
    Ok(format::clean(text.as_bytes(), &Options::default())?.file)
}

/// Fails unless `layout` is a full board of the puzzle, as one from a link may not be.
fn checked(document: &Document, layout: &[Laid]) -> Outcome<Layout> {
    let place =
        |(cell, laid): (usize, &Laid)| Placement::new(laid.piece, cell, laid.turn, laid.flipped);
    let placements: Vec<Placement> = layout.iter().enumerate().map(place).collect();
    let layout = Layout::new(document, &placements);
    if placements.is_empty() || !layout.is_of_its_puzzle() {
        return Err(Fault::new("that is no board of this puzzle"));
    }
    Ok(layout)
}

pub(crate) fn draw(input: &Input, layout: &[Laid]) -> Outcome<String> {
    let document = &read(input)?;
    Ok(checked(document, layout)?.drawing(document))
}

pub(crate) fn score(input: &Input, layout: &[Laid]) -> Outcome<Score> {
    let document = &read(input)?;
    let layout = checked(document, layout)?;
    let Summary { headline, notes, .. } = layout.summary(document);
    Ok(Score { headline, notes, misfits: layout.misfits() })
}

pub(crate) fn search(input: &Input, task: Task) -> Outcome {
    let mut question = Question::default();
    question.mode = match task {
        Task::Solve => Mode::Solve,
        Task::List => Mode::List(Some(MOST_LISTED)),
        Task::Count => Mode::Count(None),
        Task::Repairs => Mode::Repairs,
        Task::Key => Mode::List(Some(2)),
    };
    question.explain = matches!(task, Task::Solve | Task::List);
    ask(&read(input)?, &question)
}

pub(crate) fn best(input: &Input, seed: u32) -> Outcome {
    let mut question = Question::default();
    let mut attempt = Attempt::new(seed.into());
    attempt.memory = MEMORY;
    question.mode = Mode::Best(attempt);
    ask(&read(input)?, &question)
}

fn ask(document: &Document, question: &Question) -> Outcome {
    let is_count = matches!(question.mode, Mode::Count(_));
    // A stop ends the worker, so a count is posted as it grows.
    let control = watched(move |control, elapsed| {
        if is_count {
            let headline =
                format!("at least {}", counted(Progress::of(control).solutions, "solution"));
            post(&Event::Answer(Answer { headline, ..Answer::default() }));
        }
        format::describe_progress(control, elapsed)
    });
    let report = format::ask(document, question, &control, |early| {
        show(early);
        Continue(())
    });
    report.map(|report| show(&report)).map_err(Fault::new)
}

fn layout<'a>(finding: &'a Finding) -> &'a [Placement] {
    match finding {
        Finding::Solution { placements } | Finding::ListEntry { placements, .. } => placements,
        Finding::Best(best) => &best.placements,
        _ => &[],
    }
}

fn suspect(change: Change) -> Suspect {
    match change {
        Change::Edge { piece, side, .. } => Suspect { piece: Some(piece), side: Some(side) },
        Change::Reversal { piece } => Suspect { piece: Some(piece), side: None },
        Change::Frame { edge, .. } => Suspect { piece: None, side: Some(edge) },
    }
}

fn show(report: &Report) {
    if let Finding::ListEnd { count, .. } = report.finding {
        return post(&Event::Exhausted(count.complete));
    }
    let unturned = report.fits_unturned.then(|| vec![Rule::NoTurn]);
    let leads = report.leads.iter().flatten().chain(&unturned);
    let answer = Answer {
        svg: report.fullest.as_ref().and_then(|_| report.drawing()),
        json: written(|out| report.write(out, Format::Json)),
        layout: layout(&report.finding).iter().map(Laid::from).collect(),
        suspects: match &report.finding {
            Finding::Repairs { changes, .. } => {
                changes.iter().map(|ranked| suspect(ranked.repair.change)).collect()
            }
            _ => Vec::new(),
        },
        invites_repairs: report.invites_repairs,
        leads: leads.map(|rules| rules.iter().map(Rule::to_string).collect()).collect(),
        ..report.summary().into()
    };
    post(&match report.finding {
        Finding::ListEntry { .. } => Event::Solution(answer),
        _ => Event::Answer(answer),
    });
}
