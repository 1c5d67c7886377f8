//! `rotamatch hexagon`.

use std::io;
use std::ops::ControlFlow::{self, Continue};

use anyhow::Result;
use clap::Args;
use rotamatch_core::hexagon as solver;
use rotamatch_io::Cases;
use rotamatch_io::hexagon::{self as format, Case};

use crate::args::JudgeArgs;
use crate::input::Input;
use crate::stream::{self, Answerer, Turn};
use crate::{Status, watch};

#[derive(Args)]
pub(crate) struct HexagonArgs {
    /// List every solution of a case, not only the first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub(crate) fn run(args: &HexagonArgs) -> Result<Status> {
    stream::run(args, &args.judge, &watch::control(&args.judge.effort)?)?.status
}

impl Answerer for HexagonArgs {
    type Case = Case;

    fn read(input: Input) -> Cases<'static, Case> {
        format::read(input)
    }

    fn answer(&self, case: &Case, out: &mut Turn) -> io::Result<ControlFlow<()>> {
        let show = &self.judge.show;
        match (self.all, show.json) {
            (false, false) => format::write_answer(out, case, solver::solve(case.pieces()))?,
            (false, true) => format::write_json(out, case, solver::solve(case.pieces()))?,
            (true, true) => format::write_json_all(out, case, &solver::solve_all(case.pieces()))?,
            (true, false) => {
                let mut layouts = solver::solve_all(case.pieces()).into_iter();
                format::write_answer(out, case, layouts.next())?;
                layouts.try_for_each(|layout| format::write_answer(out, case, Some(layout)))?;
            }
        }
        Ok(Continue(()))
    }
}
