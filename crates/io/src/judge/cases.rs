//! Reading a judge file as a stream of cases.

use std::collections::VecDeque;

use super::tail::Tail;
use crate::diagnostic::Diagnostic;
use crate::text::{Span, Spelled, Text};

/// One judge format, as a parser that can pause wherever the text runs out.
pub(crate) trait Grammar<Case>: Send {
    /// Adds the cases that end in the text at hand. Returns true after the last case.
    fn parse(&mut self, text: &mut Text, cases: &mut Vec<Case>) -> Result<bool, Diagnostic>;

    /// Fails unless the input may end here.
    fn end(&self, text: &Text) -> Result<(), Diagnostic>;

    /// The number of the case being read, if a fault should name it.
    fn case(&self) -> Option<u64>;

    /// What ends the input, in words.
    fn closer(&self) -> String;

    /// For each of a piece's values in the judge's order, where the file lists it.
    fn order(&self) -> [usize; 6] {
        [0, 1, 2, 3, 4, 5]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Cases,
    /// The last case has been read, but not yet the end of the input.
    Tail,
    Done,
}

/// The cases of a judge file, read as they arrive and in constant memory.
///
/// As an iterator it yields each case, and after a fault nothing more. Data after the last case is
/// a fault too.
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
    stage: Stage,
    /// What the iterator has read but not yet yielded.
    waiting: VecDeque<Result<Case, Diagnostic>>,
}

impl<'a, Case> Cases<'a, Case> {
    pub(crate) fn new(source: Spelled<'a>, grammar: impl Grammar<Case> + 'static) -> Self {
        let text = Text::new(source);
        let grammar = Box::new(grammar);
        Self { text, grammar, stage: Stage::Cases, waiting: VecDeque::new() }
    }

    /// Adds the next cases to `cases`, and never waits for input once it has one. After the last
    /// case, one more call reads the input to its end.
    ///
    /// # Errors
    /// At a fault in the input. The cases before it have been added, and there are no more.
    pub fn read_batch(&mut self, cases: &mut Vec<Case>) -> Result<(), Diagnostic> {
        let before = cases.len();
        self.waiting.drain(..).try_for_each(|case| case.map(|case| cases.push(case)))?;
        if self.stage == Stage::Tail && cases.len() == before {
            self.stage = Stage::Done;
            return self.read_tail();
        }
        while self.stage == Stage::Cases && cases.len() == before {
            let stage = self.read_window(cases);
            self.stage = *stage.as_ref().unwrap_or(&Stage::Done);
            stage.map_err(|fault| {
                self.grammar.case().into_iter().fold(fault, Diagnostic::in_case)
            })?;
        }
        Ok(())
    }

    fn read_window(&mut self, cases: &mut Vec<Case>) -> Result<Stage, Diagnostic> {
        if !self.text.refill()? {
            return self.grammar.end(&self.text).map(|()| Stage::Done);
        }
        Ok(if self.grammar.parse(&mut self.text, cases)? { Stage::Tail } else { Stage::Cases })
    }

    fn read_tail(&mut self) -> Result<(), Diagnostic> {
        let mut tail = Tail::default();
        let closer = self.grammar.closer();
        loop {
            tail.pass(&mut self.text, &closer)?;
            if !self.text.refill()? {
                return Ok(());
            }
        }
    }

    /// Where the values of the case of this `number` stand, and the order of each piece's.
    pub(super) fn trace(mut self, number: u64) -> (Vec<Span>, [usize; 6]) {
        self.text.traced = (number, Vec::new());
        self.nth((number as usize).saturating_sub(1));
        (self.text.traced.1, self.grammar.order())
    }

    /// Whether more cases may come.
    pub fn has_more(&self) -> bool {
        self.stage == Stage::Cases || !self.waiting.is_empty()
    }

    /// Every case that is left.
    ///
    /// # Errors
    /// At a fault in the input.
    pub fn into_vec(self) -> Result<Vec<Case>, Diagnostic> {
        self.collect()
    }
}

impl<Case> Iterator for Cases<'_, Case> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.is_empty() && self.stage != Stage::Done {
            let mut batch = Vec::new();
            let fault = self.read_batch(&mut batch).err();
            self.waiting.extend(batch.into_iter().map(Ok).chain(fault.map(Err)));
        }
        self.waiting.pop_front()
    }
}
