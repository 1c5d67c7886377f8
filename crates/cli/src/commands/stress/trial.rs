//! One run of the program, judged.

use anyhow::Result;
use rotamatch_io::contest::{Grade, Problem, Strictness, Verdict};

use super::program::{End, Program, Run};

pub(super) struct Judge<'a> {
    pub(super) problem: Problem,
    pub(super) program: Program<'a>,
    pub(super) strictness: Strictness,
}

pub(super) struct Trial {
    pub(super) input: Vec<u8>,
    pub(super) run: Run,
    pub(super) verdict: Verdict,
    /// Whether only letter case or white space is wrong.
    pub(super) is_forgivable: bool,
}

impl Judge<'_> {
    pub(super) fn try_on(&self, input: &[u8]) -> Result<Trial> {
        let mut run = self.program.run(input)?;
        if cfg!(windows) {
            // The C library there adds these, and would not at the judge.
            run.stdout.retain(|&byte| byte != b'\r');
        }
        let verdict = self.strictness.check(
            self.problem,
            input.into(),
            run.stdout.as_slice().into(),
            None,
        )?;
        let is_forgivable = verdict.grade == Grade::Presentation
            && self.problem.check(input, &run.stdout[..], None).grade == Grade::Accepted;
        Ok(Trial { input: input.to_vec(), run, verdict, is_forgivable })
    }
}

impl Trial {
    pub(super) fn passed(&self) -> bool {
        self.run.end == End::Finished && self.verdict.grade == Grade::Accepted
    }

    /// Shrinking must not wander from one failure to another.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let sort = |trial: &Self| (trial.verdict.grade, trial.is_forgivable);
        self.run.end == other.run.end
            && (self.run.end != End::Finished || sort(self) == sort(other))
    }
}
