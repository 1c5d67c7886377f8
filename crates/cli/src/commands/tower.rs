//! `rotamatch tower` and `rotamatch generate tower`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use rotamatch_core::Control;
use rotamatch_core::tower::MOST_CUBES;
use rotamatch_io::cubes::FaceOrder;
use rotamatch_io::tower::{self as format, Designed, Document, Finding, Mode, Question, Report};
use rotamatch_io::{Diagnostic, Format, Line, Spelled, Spelling};

use crate::runtime::each::{self, Job, LineSolver};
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
    /// Count the stacks: pictures, and those distinct up to turning the stack or all its cubes over, and arrangements
    #[arg(long, conflicts_with_all = ["explain", "svg"])]
    count: bool,
    /// Print every distinct stack
    #[arg(long, conflicts_with_all = ["count", "clean", "each"])]
    all: bool,
    /// Print up to N distinct stacks
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "clean"])]
    limit: Option<NonZeroU64>,
    /// Find a smallest part of the set that cannot be stacked
    #[arg(long, conflicts_with_all = ["count", "clean", "all", "limit"])]
    obstacle: bool,
    /// Take a whole set on each line, as JSON, and give a line of answer for each
    #[arg(long, conflicts_with_all = ["clean", "explain", "svg"])]
    each: bool,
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

impl TowerArgs {
    fn spelling(&self) -> Spelling {
        self.encoding.spelling(self.letter_case.case_sensitive)
    }

    fn question(&self) -> Question {
        let mut question = Question::default();
        question.mode = match self {
            Self { count: true, .. } => Mode::Count,
            Self { obstacle: true, .. } => Mode::Obstacle,
            Self { all: true, .. } | Self { limit: Some(_), .. } => {
                Mode::List(self.limit.map(u64::from))
            }
            _ => Mode::Solve,
        };
        question.has_time_limit = self.effort.time_limit.is_some();
        question.explain = self.show.explain;
        question
    }
}

impl LineSolver for TowerArgs {
    type Reader = ();

    fn reader(&self) {}

    fn answer(&self, (): &mut (), line: &Line, job: &mut Job) -> Result<ControlFlow<()>> {
        let document = format::open_line(line, self.spelling(), self.faces);
        let document = document.map_err(|fault| job.notes.blame(&fault))?;
        job.notes.tell(line, &document.assumptions(), document.ignored());
        let question = self.question();
        let mut listed = Vec::new();
        let report = format::ask(&document, &question, job.control, |early| {
            listed.extend(early.finding.rotations().map(<[_]>::to_vec));
            Continue(())
        });
        report.write_briefly(job.out, &listed, self.show.format())?;
        Ok(if report.stopped_before.is_some() { Break(()) } else { Continue(()) })
    }
}

/// What `parse` makes of the input, and the input's name. `None` if a stop came first.
fn read<T>(
    args: &TowerArgs,
    control: &Control,
    parse: impl FnOnce(Spelled) -> Result<T, Diagnostic>,
) -> Result<Option<(T, String)>> {
    input::read(args.file.as_deref(), args.spelling(), control, parse)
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
        return Ok(Status::stopped("the input was read"));
    };
    reading::note_ignored(cleaned.document.ignored());
    reading::warn(cleaned.document.warnings(), &name);
    reading::print_clean(&cleaned.file, cleaned.left_over)?;
    Ok(Status::ANSWERED)
}

pub(crate) fn run(args: &TowerArgs) -> Result<Status> {
    let control = &watch::control(&args.effort)?;
    if args.each {
        return each::run(args, args.file.as_deref(), args.spelling(), control);
    }
    let show = &args.show;
    let mut files = Files::new(show.replace.force, &args.file);
    let drawing = show.drawing(&mut files)?;
    files.close();
    // A reader that has gone proves no answer.
    output::outlast_reader();
    if args.clean {
        return clean(args, control);
    }
    let question = args.question();
    let document = open(args, control)?;
    let format = show.format();
    let mut printed = Ok(());
    let early = |report: &Report| {
        if matches!(report.finding, Finding::ListEntry { .. }) {
            printed = watch::above_progress(|| print(report, format));
        }
        if printed.is_ok() && !output::reader_is_gone() { Continue(()) } else { Break(()) }
    };
    let report = match &document {
        Some(document) => watch::with_progress(control, format::describe_progress, || {
            format::ask(document, &question, control, early)
        }),
        None => Report::unread(&question),
    };
    let printed = printed.and_then(|()| print(&report, format));
    if let Some(file) = drawing
        && let Some(panel) = report.panel()
    {
        file.write(panel.into_svg().as_bytes())?;
    }
    printed?;
    if let Some(note) = report.note() {
        if output::reader_is_gone() {
            return Ok(Status::ANSWERED);
        }
        output::note(note);
    }
    Ok(report.stopped_before.map_or(Status::ANSWERED, Status::stopped))
}

fn print(report: &Report, format: Format) -> io::Result<()> {
    let mut text = Vec::new();
    report.write(&mut text, format)?;
    output::Stdout.write_all(&text)
}

pub(crate) fn design(args: &DesignArgs) -> Result<Status> {
    let control = &watch::control(&args.effort)?;
    let mut files = Files::new(args.replace.force, None::<PathBuf>);
    let destination = files.claim_drawing(args.svg.as_deref(), args.json)?;
    files.close();
    let Some(designed) = watch::with_progress(control, format::describe_progress, || {
        Designed::new(args.cubes.into(), args.seed, control)
    }) else {
        return Ok(Status::stopped("a set was proven to have one solution"));
    };
    let printed = if args.json {
        designed.write_json(&mut output::Stdout)
    } else {
        output::Stdout.write_all(designed.file.as_bytes())
    };
    if let Some(destination) = destination {
        let sheet = designed.sheet(args.size.map(f64::from));
        destination.write(sheet.file.as_bytes())?;
        sheet.warnings.iter().for_each(output::warning);
    }
    printed?;
    Ok(Status::ANSWERED)
}
