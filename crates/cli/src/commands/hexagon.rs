//! `rotamatch hexagon`.

use std::io;
use std::ops::ControlFlow::{self, Continue};

use anyhow::Result;
use clap::Args;
use rotamatch_io::hexagon::{self, Case, Question};
use rotamatch_io::{Cases, Format, Spelled};

use crate::runtime::flags::JudgeArgs;
use crate::runtime::gallery::Gallery;
use crate::runtime::input::Input;
use crate::runtime::status::Status;
use crate::runtime::stream::{self, Answerer, Halt, Turn};
use crate::runtime::watch;

const DRAWN_CASES: u64 = 12;

#[derive(Args)]
pub(crate) struct HexagonArgs {
    /// List every solution of a case, not only the first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

struct Hexagon {
    question: Question,
    format: Format,
    gallery: Gallery,
}

pub(crate) fn run(HexagonArgs { all, judge: args }: &HexagonArgs) -> Result<Status> {
    let control = watch::control(&args.effort)?;
    let spelling = args.encoding.spelling(None);
    let mut question = Question::default();
    question.all = *all;
    question.explain = args.show.explain;
    let gallery = Gallery::new(args, DRAWN_CASES)?;
    let hexagon = Hexagon { question, format: args.show.format(), gallery };
    let input = Input::open(args.file.as_deref(), &control)?;
    hexagon.gallery.finish(stream::run(&hexagon, input, args.case, spelling, &control))
}

impl Answerer for Hexagon {
    type Case = Case;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Case> {
        hexagon::read(input)
    }

    fn draws(&self, case: u64) -> bool {
        self.gallery.wants(case)
    }

    fn answer(&self, cases: &[Case], out: &mut Turn) -> io::Result<ControlFlow<Halt>> {
        for (case, report) in cases.iter().zip(hexagon::ask_each(cases, &self.question)) {
            report.write(out, self.format)?;
            self.gallery.add(case.number(), || Some(report.panel()));
        }
        Ok(Continue(()))
    }
}
