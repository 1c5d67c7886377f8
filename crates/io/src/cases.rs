//! Reading a judge file as a stream of cases, and the counts that both judge formats have.

use std::borrow::BorrowMut;
use std::collections::VecDeque;
use std::io::Read;

use crate::diagnostic::{Diagnostic, Place};
use crate::text::{BINARY, Span, Text, Token, token};
use crate::words::{FACE_NAMES, grouped, quoted};

/// One judge format, as a parser that can pause wherever the text runs out.
pub(crate) trait Grammar<Case>: Send {
    /// Adds the cases that end in the text at hand. Returns true after the last case.
    fn parse(&mut self, text: &mut Text, cases: &mut Vec<Case>) -> Result<bool, Diagnostic>;

    /// Fails unless the input may end here.
    fn end(&self, text: &Text) -> Result<(), Diagnostic>;

    /// The number of the case being read.
    fn case(&self) -> u64;

    /// What ends the input, in words.
    fn closer(&self) -> String;
}

type Waiting<Case> = VecDeque<Result<Case, Diagnostic>>;

/// The cases of a judge file, read as they arrive and in constant memory.
///
/// As an iterator it yields each case, and after a fault nothing more.
///
/// ```
/// for case in rotamatch_io::cubes::read("1\na b c d e f\n0\n".as_bytes()) {
///     assert_eq!(case?.cubes().len(), 1);
/// }
/// # Ok::<(), rotamatch_io::Diagnostic>(())
/// ```
pub struct Cases<'a, Case> {
    text: Text<'a>,
    grammar: Box<dyn Grammar<Case>>,
    done: bool,
    /// What the iterator has read but not yet yielded. The box keeps `Self` sendable for any `Case`.
    waiting: Box<dyn BorrowMut<Waiting<Case>> + Send>,
}

impl<'a, Case> Cases<'a, Case> {
    pub(crate) fn new(source: impl Read + Send + 'a, grammar: impl Grammar<Case> + 'static) -> Self
    where
        Case: Send + 'static,
    {
        Self {
            text: Text::new(source),
            grammar: Box::new(grammar),
            done: false,
            waiting: Box::new(Waiting::new()),
        }
    }

    fn waiting(&mut self) -> &mut Waiting<Case> {
        (*self.waiting).borrow_mut()
    }

    /// Adds the next cases to `cases`, and never waits for input once it has one.
    ///
    /// # Errors
    /// At a fault in the input. The cases before it have been added, and there are no more.
    pub fn read_batch(&mut self, cases: &mut Vec<Case>) -> Result<(), Diagnostic> {
        let before = cases.len();
        self.waiting().drain(..).try_for_each(|case| case.map(|case| cases.push(case)))?;
        while !self.done && cases.len() == before {
            let step = self.text.refill().and_then(|more| {
                if more {
                    self.grammar.parse(&mut self.text, cases)
                } else {
                    self.grammar.end(&self.text).map(|()| true)
                }
            });
            self.done = !matches!(step, Ok(false));
            step.map_err(|fault| fault.in_case(self.grammar.case()))?;
        }
        Ok(())
    }

    /// Whether the last case, or a fault, has been read.
    pub fn is_done(&self) -> bool {
        self.done && (*self.waiting).borrow().is_empty()
    }

    /// Every case that is left.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn into_vec(mut self) -> Result<Vec<Case>, Diagnostic> {
        let mut cases = Vec::new();
        while !self.is_done() {
            self.read_batch(&mut cases)?;
        }
        Ok(cases)
    }

    /// After the last case: reads on to see whether data was left over, and lists what a user
    /// should know about the file.
    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        let message = format!("ignoring the data after {}", self.grammar.closer());
        let leftover = loop {
            match self.text.next_token() {
                Ok(Token::Value(span)) if self.text.value(&span).starts_with('#') => {
                    self.text.skip_line()
                }
                Ok(Token::Value(span)) => break Some(self.text.place(span).fault(message)),
                Ok(Token::LineEnd(_)) => {}
                Ok(Token::Drained) => match self.text.refill() {
                    Ok(true) => {}
                    Ok(false) => break None,
                    Err(fault) => {
                        break fault.read_error().is_none().then(|| Diagnostic::new(message));
                    }
                },
                Err(_) => break Some(Diagnostic::new(message)),
            }
        };
        self.text.encoding_warning().into_iter().chain(leftover).collect()
    }
}

impl<Case> Iterator for Cases<'_, Case> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting().is_empty() {
            let mut batch = Vec::new();
            let fault = self.read_batch(&mut batch).err();
            self.waiting().extend(batch.into_iter().map(Ok).chain(fault.map(Err)));
        }
        self.waiting().pop_front()
    }
}

/// The lines of prose that may stand above a file's first count.
#[derive(Default)]
pub(crate) struct Titles {
    first: Option<Place>,
    lines: usize,
    looks_binary: bool,
}

impl Titles {
    const MOST: usize = 5;

    /// Skips the line that starts at `span` if it can be a title. A row of cubes cannot, since to
    /// skip one would hide that its count is missing.
    pub(crate) fn skip(&mut self, text: &mut Text, span: &Span) -> bool {
        let words: Vec<_> = token::values(text.line_at(span.start)).take(64).collect();
        let heads_columns = words.iter().zip(FACE_NAMES).all(|(a, b)| a.eq_ignore_ascii_case(b));
        let is_cubes = words.len().is_multiple_of(6) && !heads_columns;
        if self.lines == Self::MOST || is_cubes || token::looks_numeric(&text.value(span)) {
            return false;
        }
        self.lines += 1;
        self.looks_binary |= text.looks_binary(span.start);
        self.first.get_or_insert_with(|| text.place(span.clone()));
        text.skip_line();
        true
    }

    /// The fault of a file that ended before its first count.
    pub(crate) fn no_count(&self, text: &Text, what: &str) -> Diagnostic {
        let fault = match &self.first {
            Some(place) if self.looks_binary => place.fault(BINARY),
            Some(place) => place.fault("the input has no count"),
            None => text.end_place().fault("the input is empty"),
        };
        fault.expected(format!("the number of {what}"))
    }
}

/// The count at `span`, of at most `most` of `what`.
pub(crate) fn count(text: &Text, span: &Span, what: &str, most: u64) -> Result<u64, Diagnostic> {
    let value = text.value(span);
    let message = match token::whole_number(&value) {
        Some(count) if count <= most => return Ok(count),
        _ if text.looks_binary(span.start) => BINARY.to_owned(),
        Some(_) => format!("the count {} is too large", quoted(&value)),
        None if !token::looks_numeric(&value) => {
            format!("a count is missing: found {}", quoted(&value))
        }
        None if value.starts_with(['-', '−']) => {
            format!("the count {} is negative", quoted(&value))
        }
        None => format!("the count {} is not a whole number", quoted(&value)),
    };
    let limit =
        if most < u32::MAX.into() { format!(", at most {}", grouped(most)) } else { String::new() };
    Err(text.place(span.clone()).fault(message).expected(format!("the number of {what}{limit}")))
}
