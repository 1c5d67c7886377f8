//! What the two judge formats share: a file of cases, of which one is open.

use std::io;

use rotamatch_io::Cases;
use serde::Serialize;
use serde_json::json;

use crate::event::{Fault, Outcome, PAUSE, now, post, written};

pub(crate) struct File<Case> {
    pub(crate) cases: Vec<Case>,
    pub(crate) open: usize,
    /// What ended the reading early. The cases before it stand.
    fault: Option<Fault>,
}

impl<Case> File<Case> {
    /// Opens the case at the index `open`, or the last. Fails if there is none.
    pub(crate) fn read(reader: Cases<Case>, open: usize) -> Outcome<Self> {
        let (mut cases, mut fault) = (Vec::new(), None);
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

    pub(crate) fn case(&self) -> &Case {
        &self.cases[self.open]
    }

    /// Posts every case as the editor wants it, `extra`, and the fault.
    pub(crate) fn post_model<T: Serialize>(
        &self,
        shape: impl Fn(&Case) -> T,
        extra: impl Serialize,
    ) {
        let cases: Vec<T> = self.cases.iter().map(shape).collect();
        post("model", json!({ "cases": cases, "open": self.open, "extra": extra, "warnings": [] }));
        self.fault.iter().for_each(|fault| post("fault", fault));
    }

    /// Posts the judge's output in parts: often, and before any case that `is_slow`.
    pub(crate) fn post_output(
        &self,
        is_slow: impl Fn(&Case) -> bool,
        write: impl Fn(&mut Vec<u8>, &Case) -> io::Result<()>,
    ) {
        let (mut lines, mut last) = (String::new(), now());
        for (done, case) in self.cases.iter().enumerate() {
            if is_slow(case) || now() - last >= PAUSE {
                post("output", std::mem::take(&mut lines));
                let (text, fraction) =
                    (format!("case {}", done + 1), done as f64 / self.cases.len() as f64);
                post("progress", json!({ "text": text, "fraction": fraction }));
                last = now();
            }
            lines += &written(|out| write(out, case));
        }
        post("output", lines);
    }
}
