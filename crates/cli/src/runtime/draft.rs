//! A file's next contents, kept beside it until they are whole and on disk.
//!
//! A draft is named for its file, and is locked while its run lives. So one that is not locked was left
//! by a run that was killed, and the next run to write that file deletes it.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Seek, Write};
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

/// How the name of every draft starts.
const PREFIX: &str = ".rotamatch-";

/// How the names of the drafts of `target` start. Its own name may be as long as a name can be.
fn prefix_for(target: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    target.file_name().hash(&mut hasher);
    format!("{PREFIX}{:016x}-", hasher.finish())
}

fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where the file system has no locks, no run can take one, and so none sweeps.
    let _ = file.lock();
    // Another run may have swept it before the lock was taken. This error asks for another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// Gives `file` the owner, group and permissions of the `old` one.
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    file.set_permissions(old.permissions())
}

/// Deletes the drafts that killed runs have left. It lists each folder once.
#[derive(Default)]
pub(super) struct Sweeper {
    drafts: HashMap<PathBuf, Vec<String>>,
}

impl Sweeper {
    pub(super) fn sweep(&mut self, target: &Path) {
        let folder = folder_of(target);
        let names = self.drafts.entry(folder.to_owned()).or_insert_with(|| drafts_in(folder));
        let prefix = prefix_for(target);
        for name in names.iter().filter(|name| name.starts_with(&prefix)) {
            let path = folder.join(name);
            if let Ok(file) = File::options().write(true).open(&path)
                && file.try_lock().is_ok()
            {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn drafts_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let names = files.filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with(PREFIX)).collect()
}

impl Draft {
    pub(super) fn new(target: &Path) -> io::Result<Self> {
        let mut drafts = lock(&DRAFTS);
        let prefix = prefix_for(target);
        let fresh =
            tempfile::Builder::new().prefix(&prefix).make_in(folder_of(target), create_locked)?;
        if let Ok(old) = fs::metadata(target) {
            inherit(fresh.as_file(), &old)?;
        }
        let (file, path) = fresh.keep()?;
        drafts.push(path.clone());
        Ok(Self { file, path, target: target.to_owned() })
    }

    /// What has been written. Nothing more may be written after this.
    pub(crate) fn read_back(&self) -> io::Result<File> {
        // On Windows the lock keeps out every handle but this one and its clones.
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(file)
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
    let drafts: Vec<_> = drafts.into_iter().collect();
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
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    drafts
}
