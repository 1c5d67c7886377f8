//! What the two judge formats share: a file of cases, of which one is open.

use std::io;

use rotamatch_io::{Cases, Swatch};

use crate::event::{Outcome, PAUSE, now, post, written};
use crate::message::{CaseModel, Event, Fault};

pub(crate) struct File<Case> {
    cases: Vec<Case>,
    open: usize,
    /// What ended the reading early. The cases before it stand.
    fault: Option<Fault>,
}

impl<Case> File<Case> {
    /// Opens the case at the index `open`, or the last. Fails if there is none.
    pub(crate) fn read(reader: Cases<Case>, open: usize) -> Outcome<Self> {
        let mut cases = Vec::new();
        let mut fault = None;
        for case in reader {
            match case {
                Ok(case) => cases.push(case),
                Err(error) => fault = Some(error.into()),
            }
        }
        let Some(last) = cases.len().checked_sub(1) else {
            return Err(fault.unwrap_or(Fault::new("there is no case here")));
        };
        Ok(Self { cases, open: open.min(last), fault })
    }

    /// A file that can hold only one case.
    pub(crate) fn of(case: Case) -> Self {
        Self { cases: vec![case], open: 0, fault: None }
    }

    pub(crate) fn case(&self) -> &Case {
        &self.cases[self.open]
    }

    pub(crate) fn into_model(
        self,
        rows: Vec<Vec<String>>,
        pieces: usize,
        swatches: Vec<Swatch>,
    ) -> CaseModel {
        CaseModel {
            open: self.open,
            cases: self.cases.len(),
            rows,
            pieces,
            swatches,
            fault: self.fault,
        }
    }

    /// Posts the judge's output in parts: often, and before any case that `is_slow`.
    pub(crate) fn post_output(
        self,
        is_slow: impl Fn(&Case) -> bool,
        write: impl Fn(&mut Vec<u8>, &Case) -> io::Result<()>,
    ) -> Outcome {
        let mut lines = String::new();
        let mut last = now();
        for (done, case) in self.cases.iter().enumerate() {
            if is_slow(case) || now() - last >= PAUSE {
                post(&Event::Output(std::mem::take(&mut lines)));
                let fraction = Some(done as f64 / self.cases.len() as f64);
                post(&Event::Progress { text: format!("case {}", done + 1), fraction });
                last = now();
            }
            lines += &written(|out| write(out, case));
        }
        post(&Event::Output(lines));
        self.fault.map_or(Ok(()), Err)
    }
}
