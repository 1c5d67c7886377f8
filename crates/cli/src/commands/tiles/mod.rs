//! `rotamatch tiles`.

mod args;
mod each;
mod guesses;
mod saved;

use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rotamatch_core::Control;
use rotamatch_core::tiles::Placement;
use rotamatch_io::Format;
use rotamatch_io::tiles::{self, Document, Finding, Layout, Mode, Question, Report};

pub(crate) use self::args::TilesArgs;
use self::saved::Saved;
use crate::runtime::files::{Files, Kind};
use crate::runtime::input;
use crate::runtime::status::Status;
use crate::runtime::{output, reading, watch};

pub(crate) fn run(args: &TilesArgs) -> Result<Status> {
    let control = &watch::control(&args.effort)?;
    if args.each {
        return each::run(args, control);
    }
    let mut files = Files::new(
        args.show.replace.force,
        args.file
            .iter()
            .chain(&args.verify)
            .chain(args.from.iter().filter(|&from| Some(from) != args.save.as_ref())),
    );
    let drawing = args.show.drawing(&mut files)?;
    let saved = args.save.as_deref().map(|path| files.claim(path, Kind::Saved)).transpose()?;
    files.close();
    if args.progress {
        watch::log_progress();
    }
    // A reader that has gone neither proves an answer nor mends a board.
    output::outlast_reader();

    if args.clean {
        return clean(args, control);
    }
    let mut question = args.question()?;
    let format = args.format();
    let document = read_inputs(args, &mut question, control)?;
    if let Some(document) = document.as_ref().filter(|_| args.cnf) {
        return print_formula(document, control);
    }
    let saved = args.save.as_deref().zip(saved).zip(document.as_ref());
    let mut saved = saved
        .map(|((path, file), document)| Saved::new(path, file, document, &mut question))
        .transpose()?;
    let report = match &document {
        Some(document) => {
            format.check(document)?;
            search(document, &question, control, format, saved.as_mut())?
        }
        None => Report::unread(&question, control.threads()),
    };
    // Each output is owed even if another fails.
    let printed = print(&report, format);
    let kept = saved.map_or(Ok(true), |saved| saved.keep(&report));
    if let Ok(false) = kept {
        output::note("the saved board is better than this one, and is kept");
    }
    let drawn = drawing.and_then(|file| Some(file.write(report.drawing()?.as_bytes())));
    printed.and(kept).and(drawn.unwrap_or(Ok(())))?;
    Ok(conclude(&report, format))
}

fn print_formula(document: &Document, control: &Control) -> Result<Status> {
    let mut out = BufWriter::new(output::Stdout);
    let is_whole = tiles::write_cnf(&mut out, document, control)?;
    out.flush()?;
    if is_whole {
        return Ok(Status::ANSWERED);
    }
    Ok(Status::stopped("the formula was complete"))
}

fn clean(args: &TilesArgs, control: &Control) -> Result<Status> {
    let options = args.reading.options();
    let Some((cleaned, name)) =
        input::read(args.file.as_deref(), args.reading.spelling(), control, |file| {
            tiles::clean(file, &options)
        })?
    else {
        return Ok(Status::stopped("the input was read"));
    };
    reading::note_ignored(cleaned.document.ignored());
    reading::warn(cleaned.document.warnings(), &name);
    reading::print_clean(&cleaned.file, cleaned.left_over)?;
    Ok(Status::ANSWERED)
}

/// The puzzle, or `None` if a stop came first. The boards to verify or to beat go into `question`.
fn read_inputs(
    args: &TilesArgs,
    question: &mut Question,
    control: &Control,
) -> Result<Option<Document>> {
    let is_stdin = |path: Option<&Path>| path.is_none_or(|path| path == "-");
    let boards = args.verify.as_deref().or(args.from.as_deref());
    ensure!(
        boards.is_none() || !is_stdin(boards) || !is_stdin(args.file.as_deref()),
        "the puzzle and the layout cannot both come from standard input"
    );
    let options = args.reading.options();
    let Some((document, name)) =
        input::read(args.file.as_deref(), args.reading.spelling(), control, |file| {
            tiles::read(file, &options)
        })?
    else {
        return Ok(None);
    };
    guesses::announce(&document, &name);
    if boards.is_some() {
        let Some((layouts, name)) =
            input::read(boards, args.reading.spelling(), control, |file| {
                Layout::read(file, &document)
            })?
        else {
            return Ok(None);
        };
        match &mut question.mode {
            Mode::Best(attempt) => attempt.known = starts(&layouts, &name)?,
            mode => *mode = Mode::Verify(layouts),
        }
    }
    Ok(Some(document))
}

/// The boards of the file called `name`, for `--from`.
fn starts(layouts: &[Layout], name: &str) -> Result<Vec<Vec<Placement>>> {
    if let Some(rule) = layouts.iter().find_map(Layout::other_rule) {
        bail!(
            "{name}: this board was found under other rules (`{rule}` differs); give the same rules, \
             or take `rules` out of the file"
        );
    }
    let is_full = |layout: &Layout| layout.is_of_its_puzzle() && !layout.placements().is_empty();
    ensure!(
        layouts.iter().all(is_full),
        "{name}: this is no full board of the puzzle, with its hints; `--verify` tells what is wrong"
    );
    if layouts.iter().any(Layout::breaks_rim) {
        output::warning(format_args!(
            "{name}: this board breaks the rim, so one that breaks less of it counts as better"
        ));
    }
    Ok(layouts.iter().map(|layout| layout.placements().to_vec()).collect())
}

/// Prints the solutions of a list, and saves boards and checkpoints, as soon as they are found.
fn search<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
    format: Format,
    mut saved: Option<&mut Saved>,
) -> Result<Report<'a>> {
    let mut printed = Ok(());
    let mut has_warned = false;
    let early = |report: &Report| {
        if matches!(report.finding, Finding::ListEntry { .. }) {
            printed = watch::above_progress(|| print(report, format));
        }
        // The disk may have room again by the end, so the search goes on.
        if let Some(Err(error)) = saved.as_mut().map(|saved| saved.offer(report))
            && !std::mem::replace(&mut has_warned, true)
        {
            output::warning(format_args!("{error:#}"));
        }
        if printed.is_ok() && !output::reader_is_gone() { Continue(()) } else { Break(()) }
    };
    let report = watch::with_progress(control, tiles::describe_progress, || {
        tiles::ask(document, question, control, early)
    });
    printed.and(Ok(report?))
}

fn print(report: &Report, format: Format) -> Result<()> {
    let mut out = BufWriter::new(output::Stdout);
    Ok(report.write(&mut out, format).and(out.flush())?)
}

/// Tells what goes beside the answer, and gives the status.
fn conclude(report: &Report, format: Format) -> Status {
    if let Some(stats) = report.describe_stats() {
        output::headed("stats", stats);
    }
    if matches!(report.finding, Finding::ListEnd { .. }) && output::reader_is_gone() {
        return Status::ANSWERED;
    }
    if let Some(note) = report.note(format) {
        output::note(note);
    }
    if report.fits_unturned {
        output::note("the pieces also fit unturned; if they must not be turned, pass `--no-turn`");
    }
    if report.invites_repairs {
        output::note(
            "if a piece may be mistyped, `--repairs` lists the changes that give a solution",
        );
    }
    if let Some(leads) = &report.leads {
        guesses::doubt(leads);
    }
    match (report.stopped_before, &report.finding) {
        (Some(before), _) => Status::stopped(before),
        (_, Finding::Verified(layouts)) if !layouts.iter().all(Layout::is_solution) => {
            Status::REJECTED
        }
        _ => Status::ANSWERED,
    }
}
