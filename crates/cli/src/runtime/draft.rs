//! A file's next contents, kept beside it until they are whole and on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::sync::lock;

/// The drafts that exist. Whoever holds the lock cannot be cut short by [`abandon_all`].
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

impl Draft {
    pub(super) fn new(target: &Path) -> io::Result<Self> {
        let mut drafts = lock(&DRAFTS);
        let fresh =
            tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(target) {
            fresh.as_file().set_permissions(old.permissions())?;
        }
        let (file, path) = fresh.keep()?;
        drafts.push(path.clone());
        Ok(Self { file, path, target: target.to_owned() })
    }

    /// What has been written so far.
    pub(crate) fn read_back(&self) -> io::Result<File> {
        File::open(&self.path)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for path in lock(&DRAFTS).extract_if(.., |path| *path == self.path) {
            let _ = fs::remove_file(path);
        }
    }
}

/// Puts `drafts` in the place of their files. Those after the first are made from it, so their old
/// files go before anything else: not even a crash leaves an old one beside a new one.
pub(crate) fn publish(drafts: impl IntoIterator<Item = Draft>) -> io::Result<()> {
    let drafts = Vec::from_iter(drafts);
    drafts.iter().try_for_each(|draft| draft.file.sync_all())?;
    let mut known = lock(&DRAFTS);
    for draft in drafts.iter().skip(1).filter(|draft| draft.target.exists()) {
        fs::remove_file(&draft.target)?;
    }
    for draft in &drafts {
        fs::rename(&draft.path, &draft.target)?;
        known.retain(|path| *path != draft.path);
    }
    Ok(())
}

/// Deletes every draft, for a process that is about to end. The guard keeps new ones from being made.
pub(super) fn abandon_all() -> MutexGuard<'static, Vec<PathBuf>> {
    let drafts = lock(&DRAFTS);
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    drafts
}
