//! `rotamatch cubes`.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use clap::Args;
use rotamatch_core::cubes::{self as solver, Plan};
use rotamatch_core::{Control, Progress};
use rotamatch_io::cubes::{self as format, Case, FaceOrder};
use rotamatch_io::{Cases, Ink, Spelled};

use crate::runtime::flags::{JudgeArgs, LetterCaseArgs, expecting};
use crate::runtime::gallery::Gallery;
use crate::runtime::output;
use crate::runtime::status::Status;
use crate::runtime::stream::{self, Answerer, Turn};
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
    args: &'a JudgeArgs,
    faces: Option<FaceOrder>,
    control: &'a Control,
    gallery: Gallery,
    ink: Ink,
}

pub(crate) fn run(CubesArgs { judge: args, faces, letter_case }: &CubesArgs) -> Result<Status> {
    let spelling = args.encoding.spelling(letter_case.case_sensitive);
    let control = &watch::control(&args.effort)?;
    let cubes = Cubes {
        args,
        faces: *faces,
        control,
        gallery: Gallery::new(args, DRAWN_CASES)?,
        ink: output::ink(),
    };
    cubes.gallery.finish(stream::run(&cubes, args, spelling, control)?)
}

impl Answerer for Cubes<'_> {
    type Case = Case;
    /// The fewest repaints, where no more than that is shown and they are found in a moment.
    type Prepared = Option<usize>;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Case> {
        format::read_in_order(input, self.faces)
    }

    fn is_huge(case: &Case) -> bool {
        case.cubes().len() >= HUGE
    }

    fn draws(&self, case: u64) -> bool {
        self.gallery.wants(case)
    }

    fn prepare(&self, batch: &[Case]) -> Vec<Option<usize>> {
        let is_bare = !self.args.show.json && !self.args.show.explain;
        let is_quick = |case: &&Case| is_bare && case.cubes().len() <= 4;
        let mut repaints =
            solver::fewest_repaints_each(batch.iter().filter(is_quick).map(Case::cubes))
                .into_iter();
        batch.iter().map(|case| is_quick(&case).then(|| repaints.next()).flatten()).collect()
    }

    #[inline]
    fn answer(
        &self,
        case: &Case,
        repaints: Option<usize>,
        out: &mut Turn,
    ) -> io::Result<ControlFlow<()>> {
        let show = &self.args.show;
        if let Some(repaints) = repaints.filter(|_| !self.gallery.wants(case.number())) {
            return format::write_answer(out, repaints).map(Continue);
        }
        let plan = self.plan(case, out)?;
        if show.json {
            format::write_json(out, case, &plan)?;
        } else if show.explain {
            format::write_explanation(out, case, &plan, self.ink)?;
        } else {
            format::write_plan(out, &plan)?;
        }
        self.gallery.add(case.number(), || format::panel(case, &plan, &[]));
        Ok(if plan.is_optimal() { Continue(()) } else { Break(()) })
    }
}

impl Cubes<'_> {
    fn plan(&self, case: &Case, out: &mut Turn) -> io::Result<Plan> {
        if !Self::is_huge(case) {
            let plan = solver::solve(
                case.cubes(),
                &self.control.sibling().with_threads(1).with_step_limit(QUICK_STEPS),
            );
            if plan.is_optimal() {
                return Ok(plan);
            }
        }
        // Earlier answers go out before the long search, which then finds the other workers idle.
        out.flush()?;
        let control = self.control.sibling();
        let number = case.number();
        let describe = |progress: Progress, _| match progress.best_cost {
            Some(best) => (
                format!("case {number}: best {best} repaints, at least {}", progress.lower_bound),
                None,
            ),
            None => (format!("case {number}"), None),
        };
        Ok(watch::with_progress(&control, describe, || solver::solve(case.cubes(), &control)))
    }
}
