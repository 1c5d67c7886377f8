//! What a checker decides.

/// How an output was judged, as testlib grades it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// Right.
    Accepted,
    /// Well formed, but wrong.
    WrongAnswer,
    /// Not in the output format.
    Presentation,
    /// The input or the jury's answer is at fault.
    Broken,
}

/// A grade and its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The grade.
    pub grade: Grade,
    /// The case at fault, from 1.
    pub case: Option<u64>,
    /// One line that says why.
    pub reason: String,
    /// The input of the case at fault, ready to print.
    pub excerpt: String,
}

impl Verdict {
    /// The report that testlib writes under `-appes`.
    pub fn to_xml(&self) -> String {
        let outcome = match self.grade {
            Grade::Accepted => "accepted",
            Grade::WrongAnswer => "wrong-answer",
            Grade::Presentation => "presentation-error",
            Grade::Broken => "fail",
        };
        let reason = crate::draw::escaped(&self.reason);
        format!(
            r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{outcome}">{reason}</result>"#
        ) + "\n"
    }

    /// A verdict that is about no case in particular.
    pub fn new(grade: Grade, reason: String) -> Self {
        Self { grade, case: None, reason, excerpt: String::new() }
    }
}
