//! One run of the program, judged.

use std::time::Duration;

use anyhow::Result;
use rotamatch_io::contest::{Diagnosis, Grade, Problem, Strictness, Verdict};
use rotamatch_io::counted;

use super::program::{End, Program, Run};

/// A probe has more cases than a slow program may be used to, so it gets at least this long.
const PROBE_TIME: Duration = Duration::from_secs(10);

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
    /// What a second run showed of its time, if that makes it a failure.
    pub(super) slowdown: Option<Slowdown>,
}

/// Two files that differ only in whether each case brings new names, and their times.
pub(super) struct Slowdown {
    pub(super) cases: usize,
    pub(super) with_new_names: Duration,
    pub(super) with_same_names: Duration,
}

impl Slowdown {
    pub(super) fn reason(&self) -> String {
        format!(
            "{} with new names take {:.2} s, and with the same names {:.2} s",
            counted(self.cases, "case"),
            self.with_new_names.as_secs_f64(),
            self.with_same_names.as_secs_f64()
        )
    }
}

impl Judge<'_> {
    pub(super) fn try_on(&self, input: &[u8]) -> Result<Trial> {
        let mut run = self.program.run(input, self.program.timeout)?;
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
            && Strictness::KATTIS
                .check(self.problem, input.into(), run.stdout[..].into(), None)?
                .grade
                == Grade::Accepted;
        Ok(Trial { input: input.to_vec(), run, verdict, is_forgivable, slowdown: None })
    }

    /// `None` unless the program ended well with a wrong answer, or if a stop came first.
    pub(super) fn diagnose(&self, failure: &Trial) -> Option<Diagnosis> {
        if !failure.has_wrong_answer() {
            return None;
        }
        let mut is_stopped = false;
        let diagnosis = self.problem.diagnose(&failure.input, |probe| {
            let run = self.program.run(probe, self.program.timeout.max(PROBE_TIME)).ok()?;
            is_stopped |= run.end == End::Interrupted;
            (run.end == End::Finished).then_some(run.stdout)
        });
        (!is_stopped).then_some(diagnosis)
    }
}

impl Trial {
    pub(super) fn passed(&self) -> bool {
        self.run.end == End::Finished && self.verdict.grade == Grade::Accepted
    }

    pub(super) fn has_wrong_answer(&self) -> bool {
        self.run.end == End::Finished && !self.passed() && !self.is_forgivable
    }

    /// How it went, in a word or two.
    pub(super) fn heading(&self) -> &'static str {
        match self.run.end {
            _ if self.slowdown.is_some() => "slowdown",
            End::Finished => self.verdict.grade.heading(),
            End::Crashed(_) => "crash",
            End::Sanitized => "sanitizer",
            End::TimedOut => "time-out",
            End::Flooded => "too much output",
            End::LeftChildren => "children left behind",
            End::Interrupted => "stopped",
        }
    }

    /// Shrinking must not wander from one failure to another.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
        let sort = |trial: &Self| (trial.verdict.grade, trial.is_forgivable);
        self.run.end == other.run.end
            && (self.run.end != End::Finished || sort(self) == sort(other))
    }
}
