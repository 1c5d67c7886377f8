//! The input as it arrives, in chunks of text with LF line ends.

use std::io::{ErrorKind, Read};

use super::spelling::Spelled;
use crate::diagnostic::{Cure, Diagnostic, Place};

/// A hexagon case takes 84 bytes, so a full read fills whole blocks of the solver.
const READ_BYTES: usize = 84 << 10;

/// The length of a byte-order mark in UTF-8.
const MARK_BYTES: usize = 3;

/// What follows a chunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    More,
    End,
    /// Bytes that are no text, and the words for that.
    NoText(&'static str),
}

pub(crate) struct Chunks<'a> {
    source: Box<dyn Read + Send + 'a>,
    bytes: Box<[u8]>,
    /// Bytes at the front that do not make a whole character yet.
    held: usize,
    is_first: bool,
    after_cr: bool,
}

/// The fault of [`Next::NoText`], at the end of the text before it.
pub(crate) fn no_text(place: &Place, message: &str) -> Diagnostic {
    place.fault(message).expected("text in UTF-8").cure(Cure::Encoding)
}

/// Fails if a file that starts with these bytes is a JPEG or PNG picture.
pub(crate) fn refuse_picture(start: &[u8]) -> Result<(), Diagnostic> {
    if start.starts_with(b"\xff\xd8\xff") || start.starts_with(b"\x89PNG") {
        return Err(Diagnostic::new("this is a picture").cure(Cure::Photo));
    }
    Ok(())
}

/// All of `source` as text.
///
/// # Errors
/// If it cannot be read, is no text, or is longer than `most` bytes.
pub fn read_text<'a>(source: impl Into<Spelled<'a>>, most: usize) -> Result<String, Diagnostic> {
    let mut chunks = Chunks::new(source.into());
    let mut text = String::new();
    loop {
        let next = chunks.append_to(&mut text)?;
        let end = || Place::in_text(&text, text.len()..text.len(), (0, 0));
        match next {
            _ if text.len() > most => {
                let fault = end().fault("the file is too long").or_several_puzzles(&text);
                return Err(fault.expected(format!("at most {} MB", most >> 20)));
            }
            Next::More => {}
            Next::End => return Ok(text),
            Next::NoText(message) => return Err(no_text(&end(), message)),
        }
    }
}

impl<'a> Chunks<'a> {
    pub(crate) fn new(source: Spelled<'a>) -> Self {
        let source = source.into_utf8();
        let bytes = vec![0; READ_BYTES].into();
        Self { source, bytes, held: 0, is_first: true, after_cr: false }
    }

    /// Reads once and appends what came.
    pub(crate) fn append_to(&mut self, text: &mut String) -> Result<Next, Diagnostic> {
        let mut end = self.held;
        let mut next = loop {
            match self.source.read(&mut self.bytes[end..]) {
                Ok(0) => break Next::End,
                Ok(length) => end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            }
            // The decoder hands on the bytes in which it looked for a mark by themselves.
            if !self.is_first || end > MARK_BYTES {
                break Next::More;
            }
        };
        if self.is_first {
            refuse_picture(&self.bytes[..end])?;
        }
        let mut chunk = str::from_utf8(&self.bytes[..end]).unwrap_or_else(|error| {
            if error.error_len().is_some() || next == Next::End {
                next = Next::NoText("what follows here is not UTF-8");
            }
            str::from_utf8(&self.bytes[..error.valid_up_to()]).unwrap_or_default()
        });
        let used = chunk.len();
        if let Some(nul) = memchr::memchr(0, chunk.as_bytes()) {
            chunk = &chunk[..nul];
            next = Next::NoText("what follows here is binary, not text");
        }
        let rest = chunk.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(chunk);
        match memchr::memchr(b'\r', rest.as_bytes()) {
            Some(_) => text.push_str(&rest.replace("\r\n", "\n").replace('\r', "\n")),
            None => text.push_str(rest),
        }
        self.after_cr = chunk.ends_with('\r');
        self.bytes.copy_within(used..end, 0);
        self.held = end - used;
        self.is_first = false;
        Ok(next)
    }
}
