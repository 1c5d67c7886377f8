//! Input with a whole puzzle on each line, as JSON.

use crate::diagnostic::Diagnostic;
use crate::judge::{Cases, Grammar};
use crate::text::{Spelled, Text};

/// The longest line, which has room for the largest puzzle with long labels.
const LONGEST_LINE: usize = 4 << 20;

/// A line that should hold a puzzle. It is not parsed yet, so that threads can share that work.
#[derive(Clone, Debug)]
pub struct Line {
    number: u64,
    text: String,
}

impl Line {
    /// Its place in the file, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// What `read` makes of the line as a file of its own, with any fault in its true place.
    pub(crate) fn read<T>(
        &self,
        read: impl FnOnce(&[u8]) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        read(self.text.as_bytes()).map_err(|fault| fault.on_line(self.number, &self.text))
    }
}

/// The lines of `source`, as they arrive and in constant memory. Blank ones and comments are passed over.
pub fn lines<'a>(source: impl Into<Spelled<'a>>) -> Cases<'a, Line> {
    Cases::new(source.into(), Lines { number: 1, unfinished: String::new() })
}

struct Lines {
    /// The number of the line that is being read, and what has come of it.
    number: u64,
    unfinished: String,
}

impl Lines {
    fn fault(&self, message: &str) -> Diagnostic {
        Diagnostic::new(message).on_line(self.number, &self.unfinished)
    }
}

impl Grammar<Line> for Lines {
    fn parse(&mut self, text: &mut Text, lines: &mut Vec<Line>) -> Result<bool, Diagnostic> {
        for part in text.rest().split_inclusive('\n') {
            self.unfinished.push_str(part);
            if self.unfinished.len() > LONGEST_LINE {
                return Err(self.fault("this line is too long").expected("at most 4 MB"));
            }
            if !part.ends_with('\n') {
                break;
            }
            // Without this check, each line of an ordinary file would be a puzzle of one piece.
            match self.unfinished.trim_start().chars().next() {
                None | Some('#') => self.unfinished.clear(),
                Some('[' | '{') => {
                    lines.push(Line {
                        number: self.number,
                        text: std::mem::take(&mut self.unfinished),
                    });
                }
                Some(_) => {
                    let fault = self.fault("this line is no whole puzzle in JSON");
                    return Err(fault.expected("a list of pieces in brackets, or an object"));
                }
            }
            self.number += 1;
        }
        text.leave(0);
        Ok(false)
    }

    fn end(&self, _: &Text) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn case(&self) -> Option<u64> {
        None
    }

    fn closer(&self) -> String {
        "the last line".to_owned()
    }
}
