//! What a caller can say about how a file is written: its encoding, and whether letter case counts.

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::names::LetterCase;

/// A character encoding, by any of its names on the web, such as `big5` or `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or("an encoding, such as windows-1252, big5, shift_jis or utf-16le")
    }
}

/// How a file is written.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Spelling {
    /// The encoding of a file without a byte-order mark; UTF-8 if `None`.
    pub encoding: Option<Encoding>,
    /// Whether `Red` and `red` are two names. If `None` they are one, and `B` beside `b` is a fault.
    pub case_sensitive: Option<bool>,
}

impl Spelling {
    /// `bytes`, to be read in this spelling.
    pub fn of<'a>(self, bytes: impl Read + Send + 'a) -> Spelled<'a> {
        Spelled { bytes: Box::new(bytes), spelling: self }
    }
}

/// What every reader takes: bytes and their [`Spelling`]. Any [`Read`] converts into it.
pub struct Spelled<'a> {
    pub(crate) bytes: Box<dyn Read + Send + 'a>,
    pub(crate) spelling: Spelling,
}

impl<'a, R: Read + Send + 'a> From<R> for Spelled<'a> {
    fn from(bytes: R) -> Self {
        Spelling::default().of(bytes)
    }
}

impl<'a> Spelled<'a> {
    pub(crate) fn letter_case(&self) -> LetterCase {
        self.spelling.case_sensitive.into()
    }

    /// The bytes in UTF-8. Those that claim to be UTF-8 already are passed on unchecked.
    pub(crate) fn into_utf8(self) -> Box<dyn Read + Send + 'a> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.spelling.encoding.map(|encoding| encoding.0));
        Box::new(builder.bom_override(true).strip_bom(true).build(self.bytes))
    }
}
