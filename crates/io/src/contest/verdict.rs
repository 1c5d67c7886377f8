//! What a checker decides.

use std::fmt::{self, Display};

const XML_START: &str = r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "#;
const EXCERPT_START: &str = "\nThe input of that case:\n";

/// How the reasons start that are about no one case.
pub(super) const GOES_ON: &str = "the output goes on after";
pub(super) const WRONG_JURY: &str = "the answer file is wrong:";
const BROKEN_INPUT: &str = "the test is broken:";
const MISSING_OUTPUT: &str = "there is no output:";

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

impl Grade {
    /// The words that go before a reason.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::Presentation => "presentation error",
            Self::Broken => "cannot judge",
        }
    }
}

/// A grade and its reason. It prints as the reason, with the input of its case.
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
        format!("{XML_START}\"{outcome}\">{reason}</result>\n")
    }

    /// A verdict that is about no case in particular.
    pub(super) fn new(grade: Grade, reason: String) -> Self {
        Self { grade, case: None, reason, excerpt: String::new() }
    }

    /// The verdict when the input or the answer file cannot be read.
    pub fn broken_input(cause: impl Display) -> Self {
        Self::new(Grade::Broken, format!("{BROKEN_INPUT} {cause}"))
    }

    /// The verdict on a program that left no output.
    pub fn missing_output(cause: impl Display) -> Self {
        Self::new(Grade::Presentation, format!("{MISSING_OUTPUT} {cause}"))
    }

    /// Whether `text` is a verdict, as XML or as it prints, with or without its heading.
    pub fn is_report(text: &str) -> bool {
        let grades = [Grade::Accepted, Grade::WrongAnswer, Grade::Presentation, Grade::Broken];
        let unheaded = |grade: Grade| text.strip_prefix(grade.heading())?.strip_prefix(": ");
        let reason = grades.into_iter().find_map(unheaded).unwrap_or(text);
        let noun = reason.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        [XML_START, GOES_ON, WRONG_JURY, BROKEN_INPUT, MISSING_OUTPUT]
            .iter()
            .any(|start| reason.starts_with(start))
            || reason.starts_with("case ") && reason.contains(EXCERPT_START)
            || [" case\n", " cases\n"].contains(&noun)
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.excerpt.trim_end() {
            "" => f.write_str(&self.reason),
            excerpt => write!(f, "{}{EXCERPT_START}{excerpt}", self.reason),
        }
    }
}
