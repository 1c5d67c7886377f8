//! `rotamatch tower` and `rotamatch generate tower`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use rotamatch_core::tower::{self as solver, Count, MOST_CUBES, Outcome};
use rotamatch_core::{Control, Progress};
use rotamatch_io::cubes::FaceOrder;
use rotamatch_io::tower::{self as format, Designed, Document};
use rotamatch_io::{Diagnostic, Spelled};

use crate::runtime::files::Files;
use crate::runtime::flags::{
    EffortArgs, EncodingArgs, ForceArgs, LetterCaseArgs, ShowArgs, expecting,
};
use crate::runtime::input;
use crate::runtime::status::Status;
use crate::runtime::{output, reading, watch};

#[derive(Args)]
pub(crate) struct TowerArgs {
    /// Six colours to a line; standard input if it is missing or `-`
    file: Option<PathBuf>,
    /// The order in which the faces are listed, such as front,right,back,left,top,bottom, unless the file says
    #[arg(long, value_name = "ORDER", value_parser = expecting::<FaceOrder>)]
    faces: Option<FaceOrder>,
    /// Count the stacks: pictures, and those distinct up to turning the stack or all its cubes over
    #[arg(long, conflicts_with_all = ["explain", "svg"])]
    count: bool,
    /// Print the set as it was read, with the order of its faces stated, and solve nothing
    #[arg(long, conflicts_with_all = ["count", "json", "explain", "svg"])]
    clean: bool,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    letter_case: LetterCaseArgs,
}

#[derive(Args)]
#[group(id = "TowerDesignArgs")]
pub(crate) struct DesignArgs {
    /// The number of cubes, which is also that of the colours
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=MOST_CUBES as i64))]
    cubes: u16,
    /// The same seed gives the same set on every machine, in one version
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print the design as JSON
    #[arg(long)]
    json: bool,
    /// Also write a sheet of nets to fold, with the key
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// The side of a cube on the sheet [default: as large as fits one page]
    #[arg(long, value_name = "MM", requires = "svg", value_parser = value_parser!(u16).range(5..=500))]
    size: Option<u16>,
    #[command(flatten)]
    replace: ForceArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

fn watched<T>(control: &Control, doing: &'static str, search: impl FnOnce() -> T) -> T {
    let describe = |progress: Progress, _| {
        (format!("{doing}, {} million steps", progress.steps / 1_000_000), None)
    };
    watch::with_progress(control, describe, search)
}

fn unproven(before: &str) -> Status {
    output::note(format_args!("stopped before {before}"));
    Status::UNPROVEN
}

/// What `parse` makes of the input, and the input's name. `None` if a stop came first.
fn read<T>(
    args: &TowerArgs,
    control: &Control,
    parse: impl FnOnce(Spelled) -> Result<T, Diagnostic>,
) -> Result<Option<(T, String)>> {
    let spelling = args.encoding.spelling(args.letter_case.case_sensitive);
    input::read(args.file.as_deref(), spelling, control, parse)
}

fn open(args: &TowerArgs, control: &Control) -> Result<Option<Document>> {
    let Some((document, name)) = read(args, control, |file| format::open(file, args.faces))? else {
        return Ok(None);
    };
    reading::note_assumptions(&document.assumptions());
    reading::note_ignored(document.ignored());
    reading::warn(document.warnings(), &name);
    Ok(Some(document))
}

fn clean(args: &TowerArgs, control: &Control) -> Result<Status> {
    let Some((cleaned, name)) = read(args, control, |file| format::clean(file, args.faces))? else {
        return Ok(unproven("the input was read"));
    };
    reading::note_ignored(cleaned.document.ignored());
    reading::warn(cleaned.document.warnings(), &name);
    reading::print_clean(&cleaned.file, cleaned.left_over)?;
    Ok(Status::ANSWERED)
}

pub(crate) fn run(args: &TowerArgs) -> Result<Status> {
    let control = &watch::control(&args.effort)?;
    let show = &args.show;
    let mut files = Files::new(show.replace.force, &args.file);
    let drawing = show.drawing(&mut files)?;
    files.close();
    // A reader that has gone proves no answer.
    output::outlast_reader();
    if args.clean {
        return clean(args, control);
    }
    let document = open(args, control)?;
    let case = document.as_ref().map(Document::case);
    let mut text = Vec::new();
    if args.count {
        let count = case.map_or(Count::default(), |case| {
            watched(control, "counting", || solver::count(case.cubes(), control))
        });
        format::write_count(&mut text, document.as_ref(), &count, show.json)?;
        output::Stdout.write_all(&text)?;
        return Ok(if count.complete {
            Status::ANSWERED
        } else {
            unproven("the count was complete")
        });
    }
    let outcome = case.map_or(Outcome::Unknown, |case| {
        watched(control, "searching", || solver::solve(case.cubes(), control))
    });
    match &document {
        _ if show.json => format::write_json(&mut text, document.as_ref(), &outcome)?,
        Some(document) => {
            if show.explain {
                format::write_explanation(&mut text, document.case(), &outcome)?;
            }
            format::write_answer(&mut text, document, &outcome, output::ink())?;
        }
        None => writeln!(text, "{}", format::headline(&outcome))?,
    }
    let printed = output::Stdout.write_all(&text);
    if let Some((file, case)) = drawing.zip(case) {
        file.write(format::panel(case, &outcome, show.explain, &[]).into_svg().as_bytes())?;
    }
    printed?;
    Ok(if outcome == Outcome::Unknown {
        unproven("a stack was found or ruled out")
    } else {
        Status::ANSWERED
    })
}

pub(crate) fn design(args: &DesignArgs) -> Result<Status> {
    let control = &watch::control(&args.effort)?;
    let mut files = Files::new(args.replace.force, None::<PathBuf>);
    let destination = files.claim_drawing(args.svg.as_deref(), args.json)?;
    files.close();
    let Some(designed) =
        watched(control, "designing", || Designed::new(args.cubes.into(), args.seed, control))
    else {
        return Ok(unproven("a set was proven to have one solution"));
    };
    let printed = match args.json {
        true => designed.write_json(&mut output::Stdout),
        false => output::Stdout.write_all(designed.file.as_bytes()),
    };
    if let Some(destination) = destination {
        let sheet = designed.sheet(args.size.map(f64::from));
        destination.write(sheet.file.as_bytes())?;
        sheet.warnings.iter().for_each(output::warning);
    }
    printed?;
    Ok(Status::ANSWERED)
}
