//! What follows a judge file's last case. Data there would go unanswered, so it is a fault.

use crate::diagnostic::Diagnostic;
use crate::text::{Text, Token, token};

/// A cube and a hexagon piece both have this many values.
pub(super) const ROW_VALUES: usize = 6;

/// How the judges' pages head the sample's answers, in lower case.
const OUTPUT_HEADINGS: [&str; 10] =
    ["output", "ausgabe", "salida", "saída", "sortie", "вывод", "输出", "輸出", "出力", "출력"];

#[derive(Default)]
pub(super) struct Tail {
    /// Whether a heading such as "Sample Output" has come, under which answers may stand.
    is_sample_output: bool,
}

impl Tail {
    /// Takes the text at hand. `closer` is what ended the cases, in words.
    pub(super) fn pass(&mut self, text: &mut Text, closer: &str) -> Result<(), Diagnostic> {
        loop {
            let span = match text.next_token()? {
                Token::Drained => return Ok(()),
                Token::LineEnd(_) | Token::Comment(..) => continue,
                Token::Value(span) => span,
            };
            let first = text.value(&span).to_lowercase();
            let others: Vec<_> = token::values(text.rest()).take(ROW_VALUES - 1).collect();
            let words = format!("{first} {}", others.join(" ")).to_lowercase();
            self.is_sample_output |= !token::looks_numeric(&first)
                && OUTPUT_HEADINGS.iter().any(|heading| words.contains(heading));
            let is_row = others.len() == ROW_VALUES - 1
                && first != "case"
                && !OUTPUT_HEADINGS.iter().any(|heading| words.contains(heading));
            if is_row || !(self.is_sample_output || first.starts_with('#')) {
                let fault = text.place(span).fault(format!("there is more after {closer}"));
                return Err(fault
                    .expected("the end of the input")
                    .help("a count may be too small, or two files may have been joined"));
            }
            text.skip_line();
        }
    }
}
