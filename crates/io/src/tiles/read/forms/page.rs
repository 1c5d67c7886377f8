//! What a form is shown.

use crate::diagnostic::Diagnostic;
use crate::tiles::read::settings::{Settings, refuse_unknown_key};
use crate::tiles::read::source::{Line, Source};
use crate::tiles::read::table::{Table, commonest};

/// `None` if the file is not in this form.
pub(super) type Claim = Option<Result<Table, Diagnostic>>;

#[derive(Clone, Copy)]
pub(in crate::tiles::read) struct Page<'a> {
    pub(super) source: &'a Source,
    pub(super) settings: &'a Settings<'a>,
    /// All but the rule lines.
    pub(super) lines: &'a [Line],
    /// The number of pieces, if the lines' plain words are enough to make a puzzle. Such a file is
    /// in another form only on strong evidence: any character may be part of a label.
    pub(super) plain_pieces: Option<usize>,
}

impl<'a> Page<'a> {
    pub(in crate::tiles::read) fn new(
        source: &'a Source,
        settings: &'a Settings<'a>,
        lines: &'a [Line],
    ) -> Self {
        let usual = commonest(lines.iter().map(|line| line.words.len())).map(|usual| usual.0);
        let headings = lines.iter().take_while(|line| Some(line.words.len()) != usual).count();
        let (headings, pieces) = lines.split_at(headings);
        let is_size = |line: &Line| match &line.words[..] {
            [width, height] => (width.number().zip(height.number()))
                .is_some_and(|(width, height)| width.checked_mul(height) == Some(pieces.len())),
            _ => false,
        };
        let is_puzzle = settings.is_filled_by(pieces.iter().map(|line| &line.words[..]))
            || headings.iter().any(is_size) && pieces.iter().all(|line| line.words.len() == 4);
        Self { source, settings, lines, plain_pieces: is_puzzle.then_some(pieces.len()) }
    }

    pub(super) fn content(&self, line: &Line) -> &'a str {
        &self.source.text[line.content.clone()]
    }

    /// The number of the line that holds `offset`, or else of the last one before it.
    pub(super) fn line_number(&self, offset: usize) -> u64 {
        let before = self.lines.partition_point(|line| line.whole.start <= offset);
        self.lines[before.saturating_sub(1)].number
    }

    pub(super) fn refuse_unknown_keys(&self, lines: &[Line]) -> Result<(), Diagnostic> {
        lines.iter().try_for_each(|line| refuse_unknown_key(self.source, line))
    }
}
