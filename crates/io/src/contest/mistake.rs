//! The catalogue's entries: a mistake in words, and the wrong solvers that make it.

use std::collections::BTreeSet;

use super::statement::Statement;

/// A mistake that people make in solving a problem.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its name, such as `missing-rotation`.
    pub id: &'static str,
    /// What it is, why it fails, and where to look.
    pub advice: &'static str,
}

pub(super) const STALE_STATE: Mistake = Mistake {
    id: "stale-state",
    advice: "The program answers this case rightly on its own, but not after the ones before it. So \
             something is left over from an earlier case. Look for what is set only once, outside the \
             loop over the cases: the best answer so far, a flag, a count, a list or a table of names.",
};

/// The lines that a solver may print for a case, in lower case. There are several if it has ties to
/// break, so that it stands for all programs that differ only in the order of their loops.
pub(super) type Answers = BTreeSet<String>;

type Solve<Data> = dyn Fn(&[Data]) -> Vec<Answers>;

/// One way to make a mistake.
pub(crate) struct WrongSolver<Data> {
    pub(super) mistake: &'static Mistake,
    /// Answers each case of a file.
    pub(super) solve: Box<Solve<Data>>,
}

impl<Data> WrongSolver<Data> {
    pub(super) fn new(
        mistake: &'static Mistake,
        solve: impl Fn(&[Data]) -> Vec<Answers> + 'static,
    ) -> Self {
        Self { mistake, solve: Box::new(solve) }
    }

    /// Whether it may print `lines` for `cases`.
    pub(super) fn agrees(&self, cases: &[Data], lines: &[String]) -> bool {
        lines.len() == cases.len()
            && (self.solve)(cases).iter().zip(lines).all(|(answers, line)| answers.contains(line))
    }

    /// Whether it fails `cases`, however it breaks ties.
    pub(super) fn fails<S: Statement<Data = Data>>(&self, cases: &[Data]) -> bool {
        (self.solve)(cases)
            .iter()
            .zip(S::right_lines(cases))
            .any(|(answers, right)| !answers.contains(&right))
    }

    /// The shortest runs of `pool` that it fails, which do not overlap.
    pub(super) fn failures<'a, S: Statement<Data = Data>>(
        &self,
        pool: &'a [Data],
        most: usize,
    ) -> Vec<&'a [Data]> {
        let lengths = std::iter::successors(Some(1), |length| {
            Some(2 * length).filter(|&length| length <= pool.len())
        });
        let runs = |length| {
            pool.chunks(length).filter(|run| self.fails::<S>(run)).take(most).collect::<Vec<_>>()
        };
        lengths.map(runs).find(|runs| !runs.is_empty()).unwrap_or_default()
    }
}
