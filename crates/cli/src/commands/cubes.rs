//! `rotamatch cubes`.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use clap::Args;
use rotamatch_core::Control;
use rotamatch_io::cubes::{self, Case, FaceOrder, Question, Report};
use rotamatch_io::{Cases, Format, Spelled};

use crate::runtime::flags::{JudgeArgs, LetterCaseArgs, expecting};
use crate::runtime::gallery::Gallery;
use crate::runtime::input::Input;
use crate::runtime::status::Status;
use crate::runtime::stream::{self, Answerer, Halt, Turn};
use crate::runtime::watch;

const DRAWN_CASES: u64 = 4;

/// A case first gets this many steps on one thread, beside other cases.
const QUICK_STEPS: u64 = 1_000_000;

/// From this many cubes on, a case has the machine to itself from the start.
const HUGE: usize = 10_000;

#[derive(Args)]
pub(crate) struct CubesArgs {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The order in which a line lists the faces [default: front,right,top,bottom,left,back]
    #[arg(long, value_name = "ORDER", value_parser = expecting::<FaceOrder>)]
    faces: Option<FaceOrder>,
    #[command(flatten)]
    letter_case: LetterCaseArgs,
}

struct Cubes<'a> {
    faces: Option<FaceOrder>,
    question: Question,
    format: Format,
    control: &'a Control,
    gallery: Gallery,
}

pub(crate) fn run(CubesArgs { judge: args, faces, letter_case }: &CubesArgs) -> Result<Status> {
    let spelling = args.encoding.spelling(letter_case.case_sensitive);
    let control = &watch::control(&args.effort)?;
    let mut question = Question::default();
    question.plan = args.show.json;
    question.explain = args.show.explain;
    let gallery = Gallery::new(args, DRAWN_CASES)?;
    let cubes = Cubes { faces: *faces, question, format: args.show.format(), control, gallery };
    let input = Input::open(args.file.as_deref(), control)?;
    cubes.gallery.finish(stream::run(&cubes, input, args.case, spelling, control))
}

impl Answerer for Cubes<'_> {
    type Case = Case;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Case> {
        cubes::read_in_order(input, self.faces)
    }

    fn is_huge(case: &Case) -> bool {
        case.cubes().len() >= HUGE
    }

    fn draws(&self, case: u64) -> bool {
        self.gallery.wants(case)
    }

    fn answer(&self, cases: &[Case], out: &mut Turn) -> io::Result<ControlFlow<Halt>> {
        for (index, quick) in cubes::ask_each(cases, &self.question).enumerate() {
            let case = &cases[index];
            let report = match quick {
                Some(report) if !self.gallery.wants(case.number()) => report,
                _ => self.plan(case, out)?,
            };
            report.write(out, self.format)?;
            self.gallery.add(case.number(), || report.panel());
            if report.stopped_before.is_some() {
                return Ok(Break(Halt::Unproven(index)));
            }
        }
        Ok(Continue(()))
    }
}

impl Cubes<'_> {
    fn plan<'a>(&'a self, case: &'a Case, out: &mut Turn) -> io::Result<Report<'a>> {
        if !Self::is_huge(case) {
            let quick = self.control.sibling().with_threads(1).with_step_limit(QUICK_STEPS);
            let report = cubes::ask(case, &self.question, &quick);
            if report.stopped_before.is_none() {
                return Ok(report);
            }
        }
        // Earlier answers go out before the long search, which then finds the other workers idle.
        out.flush()?;
        let control = self.control.sibling();
        let describe = cubes::describe_progress(case);
        Ok(watch::with_progress(&control, describe, || cubes::ask(case, &self.question, &control)))
    }
}
