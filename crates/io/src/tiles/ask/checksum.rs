//! The checksum of a line of JSON that is read back later: a saved file, a shard or a board.
//!
//! It covers the values and not their spelling, so a tool may reorder the keys or add spaces.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::io;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json;

const KEY: &str = "checksum";

type Fields<'a> = BTreeMap<String, &'a RawValue>;

fn checksum(fields: &Fields) -> String {
    let mut hasher = fnv::FnvHasher::default();
    // Statistics are never read back, and tools round their fractions.
    for (key, raw) in fields.iter().filter(|(key, _)| ![KEY, "stats"].contains(&key.as_str())) {
        // A count may have more digits than a parsed number keeps.
        let is_count = raw.get().bytes().all(|byte| byte.is_ascii_digit());
        let value = match serde_json::from_str::<Value>(raw.get()) {
            Ok(mut value) if !is_count => {
                value.sort_all_objects();
                value.to_string()
            }
            _ => raw.get().to_owned(),
        };
        hasher.write(format!("{key}:{value},").as_bytes());
    }
    format!("\"{:016x}\"", hasher.finish())
}

/// Writes `object` as a line, with its checksum as the last field.
pub(in crate::tiles) fn write_line(
    out: &mut impl io::Write,
    object: &impl Serialize,
) -> io::Result<()> {
    let mut line = Vec::new();
    json::write(&mut line, object)?;
    let sum = checksum(&serde_json::from_slice(&line)?);
    // The closing brace makes way for one more field.
    line.pop();
    out.write_all(&line)?;
    writeln!(out, ",\"{KEY}\":{sum}}}")
}

/// Whether `line` has a checksum that is not its own. Files from before 0.4.0 have none.
pub(in crate::tiles) fn is_broken(line: &str) -> bool {
    let Ok(fields) = serde_json::from_str::<Fields>(line) else { return false };
    fields.get(KEY).is_some_and(|stated| stated.get() != checksum(&fields))
}
