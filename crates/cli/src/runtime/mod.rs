//! What the subcommands run on: flags, input, output, threads and signals.

pub(crate) mod draft;
pub(crate) mod each;
pub(crate) mod files;
pub(crate) mod flags;
pub(crate) mod gallery;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod reading;
pub(crate) mod signals;
pub(crate) mod status;
pub(crate) mod stream;
pub(crate) mod sync;
pub(crate) mod watch;
