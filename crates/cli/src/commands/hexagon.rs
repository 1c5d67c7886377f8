//! `rotamatch hexagon`.

use std::io;
use std::ops::ControlFlow::{self, Continue};

use anyhow::Result;
use clap::Args;
use rotamatch_core::hexagon::{self as solver, Layout};
use rotamatch_io::hexagon::{self as format, Case};
use rotamatch_io::{Cases, Ink, Spelled};

use crate::runtime::flags::JudgeArgs;
use crate::runtime::gallery::Gallery;
use crate::runtime::output;
use crate::runtime::status::Status;
use crate::runtime::stream::{self, Answerer, Turn};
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

struct Hexagon<'a> {
    args: &'a HexagonArgs,
    gallery: Gallery,
    ink: Ink,
}

pub(crate) fn run(args: &HexagonArgs) -> Result<Status> {
    let control = watch::control(&args.judge.effort)?;
    let spelling = args.judge.encoding.spelling(None);
    let hexagon =
        Hexagon { args, gallery: Gallery::new(&args.judge, DRAWN_CASES)?, ink: output::ink() };
    hexagon.gallery.finish(stream::run(&hexagon, &args.judge, spelling, &control)?)
}

impl Answerer for Hexagon<'_> {
    type Case = Case;
    type Prepared = Option<Layout>;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Case> {
        format::read(input)
    }

    fn draws(&self, case: u64) -> bool {
        self.gallery.wants(case)
    }

    fn prepare(&self, batch: &[Case]) -> Vec<Option<Layout>> {
        solver::solve_each(batch.iter().map(Case::pieces))
    }

    #[inline]
    fn answer(
        &self,
        case: &Case,
        first: Option<Layout>,
        out: &mut Turn,
    ) -> io::Result<ControlFlow<()>> {
        let show = &self.args.judge.show;
        let write = |out: &mut Turn, layout| match show.explain {
            true => format::write_explanation(out, case, layout, self.ink),
            false => format::write_answer(out, case, layout),
        };
        match (self.args.all, show.json) {
            (true, true) => format::write_json_all(out, case, &solver::solve_all(case.pieces()))?,
            (false, true) => format::write_json(out, case, first)?,
            (true, false) if first.is_some() => {
                solver::solve_all(case.pieces())
                    .into_iter()
                    .try_for_each(|layout| write(out, Some(layout)))?;
            }
            (_, false) => write(out, first)?,
        }
        self.gallery.add(case.number(), || format::panel(case, first));
        Ok(Continue(()))
    }
}
