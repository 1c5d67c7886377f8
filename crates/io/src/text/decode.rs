//! Bytes to text: any usual encoding in, UTF-8 with LF line ends out.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A hexagon case takes 84 bytes, so a full read fills whole blocks of the solver.
const READ_BYTES: usize = 84 << 10;

pub(crate) struct Decoder<'a> {
    source: Box<dyn Read + Send + 'a>,
    bytes: Box<[u8]>,
    /// Bytes at the front that do not make a whole character yet.
    held: usize,
    sniffed: bool,
    utf16: Option<encoding_rs::Decoder>,
    after_cr: bool,
    /// Whether any byte was not UTF-8, and was read as Windows-1252.
    pub(crate) guessed: bool,
}

/// All of `source` as text, or `None` if that is longer than `most` bytes.
///
/// # Errors
/// If `source` fails.
pub fn decode(source: impl Read + Send, most: usize) -> io::Result<Option<String>> {
    let (mut decoder, mut text) = (Decoder::new(Box::new(source)), String::new());
    while decoder.append_to(&mut text)? && text.len() <= most {}
    Ok((text.len() <= most).then_some(text))
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        let bytes = vec![0; READ_BYTES].into();
        Self {
            source,
            bytes,
            held: 0,
            sniffed: false,
            utf16: None,
            after_cr: false,
            guessed: false,
        }
    }

    /// Reads once and appends what came. Returns false at the end of the input.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let read = loop {
            match self.source.read(&mut self.bytes[self.held..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let (mut start, end, last) = (0, self.held + read, read == 0);
        self.held = 0;
        if !self.sniffed {
            if !last && (end < 2 || self.bytes[..end] == *b"\xef\xbb") {
                self.held = end;
                return Ok(true);
            }
            start = self.sniff(end);
        }

        let old = text.len();
        if let Some(utf16) = &mut self.utf16 {
            text.reserve(3 * end + 16);
            let _ = utf16.decode_to_string(&self.bytes[start..end], text, last);
        } else if let Ok(valid) = str::from_utf8(&self.bytes[start..end]) {
            text.push_str(valid);
        } else {
            self.held = self.append_mixed(start..end, last, text);
            self.bytes.copy_within(end - self.held..end, 0);
        }
        self.unify_line_ends(text, old);
        Ok(!last)
    }

    /// Settles the encoding, and returns the length of the byte-order mark.
    fn sniff(&mut self, end: usize) -> usize {
        self.sniffed = true;
        let (encoding, mark) =
            Encoding::for_bom(&self.bytes[..end]).unwrap_or(match self.bytes[..end] {
                [b'\t'..=b'~', 0, ..] => (UTF_16LE, 0),
                [0, b'\t'..=b'~', ..] => (UTF_16BE, 0),
                _ => (UTF_8, 0),
            });
        self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        mark
    }

    /// Appends bytes that are not all UTF-8. Returns how many at the end must wait for more.
    fn append_mixed(
        &mut self,
        range: std::ops::Range<usize>,
        last: bool,
        text: &mut String,
    ) -> usize {
        let mut chunks = self.bytes[range].utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            text.push_str(chunk.valid());
            let stray = chunk.invalid();
            let unfinished = str::from_utf8(stray).is_err_and(|error| error.error_len().is_none());
            if unfinished && chunks.peek().is_none() && !last {
                return stray.len();
            }
            self.guessed |= !stray.is_empty();
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(stray).0);
        }
        0
    }

    fn unify_line_ends(&mut self, text: &mut String, from: usize) {
        if text.len() == from
            || !self.after_cr && memchr::memchr(b'\r', &text.as_bytes()[from..]).is_none()
        {
            return;
        }
        let new = text.split_off(from);
        for part in new.split_inclusive('\r') {
            let part = part.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(part);
            self.after_cr = part.ends_with('\r');
            text.push_str(part.trim_end_matches('\r'));
            text.extend(self.after_cr.then_some('\n'));
        }
    }
}
