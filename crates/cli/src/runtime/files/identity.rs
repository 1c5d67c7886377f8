//! Whether two paths, or a path and a standard stream, are one file.

#[cfg(not(unix))]
pub(super) use by_handle::{are_one, streams_at};
#[cfg(unix)]
pub(super) use by_inode::{are_one, streams_at};

#[cfg(unix)]
mod by_inode {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::Path;

    /// Terminals and `/dev/null` hold nothing to lose, and have no identity here.
    fn identity(metadata: io::Result<Metadata>) -> Option<(u64, u64)> {
        metadata
            .ok()
            .filter(|found| !found.file_type().is_char_device())
            .map(|found| (found.dev(), found.ino()))
    }

    pub(crate) fn are_one(a: &Path, b: &Path) -> bool {
        identity(a.metadata()).is_some_and(|a| identity(b.metadata()) == Some(a))
    }

    /// Whether `path` is open as standard input, output and error.
    pub(crate) fn streams_at(path: &Path) -> [bool; 3] {
        let of = |stream: BorrowedFd| {
            identity(stream.try_clone_to_owned().and_then(|own| File::from(own).metadata()))
        };
        let own = identity(path.metadata());
        let streams = [of(io::stdin().as_fd()), of(io::stdout().as_fd()), of(io::stderr().as_fd())];
        streams.map(|stream| own.is_some() && stream == own)
    }
}

#[cfg(not(unix))]
mod by_handle {
    use std::path::Path;

    use same_file::Handle;

    pub(crate) fn are_one(a: &Path, b: &Path) -> bool {
        same_file::is_same_file(a, b).unwrap_or(false)
    }

    pub(crate) fn streams_at(path: &Path) -> [bool; 3] {
        let own = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        [Handle::stdin(), Handle::stdout(), Handle::stderr()]
            .map(|stream| own.is_some() && stream.ok() == own)
    }
}
