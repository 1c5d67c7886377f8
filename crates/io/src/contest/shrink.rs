//! Making a failing input small: first fewer cases, then simpler ones, until neither helps.

use super::statement::{Statement, as_file};
use crate::diagnostic::Diagnostic;

struct Shrinker<'a, S: Statement> {
    cases: Vec<S::Data>,
    still_fails: &'a mut dyn FnMut(&[u8]) -> Option<bool>,
}

pub(super) fn shrink<S: Statement>(
    input: &[u8],
    still_fails: &mut dyn FnMut(&[u8]) -> Option<bool>,
) -> Result<Vec<u8>, Diagnostic> {
    let cases = S::read(input.into()).into_vec()?.iter().map(S::data).collect();
    let mut shrinker = Shrinker::<S> { cases, still_fails };
    while shrinker.drop_cases().and_then(|()| shrinker.simplify()) == Some(true) {}
    Ok(as_file::<S>(&shrinker.cases))
}

impl<S: Statement> Shrinker<'_, S> {
    fn adopt(&mut self, cases: Vec<S::Data>) -> Option<bool> {
        let fails = (self.still_fails)(&as_file::<S>(&cases))?;
        if fails {
            self.cases = cases;
        }
        Some(fails)
    }

    /// Drops ever shorter runs of cases, so that a fault that needs several keeps them.
    fn drop_cases(&mut self) -> Option<()> {
        let mut run = self.cases.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut start = 0;
            while start < self.cases.len() && run < self.cases.len() {
                let end = (start + run).min(self.cases.len());
                if !self.adopt([&self.cases[..start], &self.cases[end..]].concat())? {
                    start = end;
                }
            }
        }
        Some(())
    }

    /// One pass over the simpler files. Returns whether it took any.
    fn simplify(&mut self) -> Option<bool> {
        let mut rejected = 0;
        let mut took_any = false;
        'pass: loop {
            let current = self.cases.clone();
            for simpler in S::simpler(&current).filter(|simpler| *simpler != current).skip(rejected)
            {
                if self.adopt(simpler)? {
                    took_any = true;
                    continue 'pass;
                }
                rejected += 1;
            }
            return Some(took_any);
        }
    }
}
