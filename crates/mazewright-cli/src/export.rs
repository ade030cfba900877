//! Putting many files into a folder: all of them, or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;
use tempfile::TempDir;

use crate::failure::{About, Failure, Result};
use crate::output::{buffered, check_replaceable};

/// Refuses a folder that is in use, unless `force` allows it. Hidden files, which systems add by themselves, do not count.
pub(crate) fn check_folder(folder: &Path, force: bool) -> Result<()> {
    if force && folder.is_dir() || !folder.exists() {
        return Ok(());
    }
    if !folder.is_dir() {
        return Err(Failure::new("it is a file", "export to a folder (--export)").about(folder));
    }
    for entry in fs::read_dir(folder).about(folder)? {
        let name = entry.about(folder)?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            let fix = "export to a new or empty folder, or allow its pictures to be replaced (--force)";
            return Err(Failure::new(format!("the folder is in use: it holds {name}"), fix).about(folder));
        }
    }
    Ok(())
}

/// New files for a folder. Unless it is [kept](Self::keep), the folder is left as it was.
pub(crate) struct Transaction {
    folder: PathBuf,
    names: Vec<String>,
    /// Each rename so far, from and to.
    renames: Vec<[PathBuf; 2]>,
    /// The number of a signal that has asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
    /// Holds the new files until all are whole, and then those that they replace.
    hidden: TempDir,
    // Fields are dropped in order, so these are empty again by then.
    _new_folders: NewFolders,
}

impl Transaction {
    pub(crate) fn begin(folder: &Path) -> Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in TERM_SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        let new_folders = NewFolders(folder.ancestors().take_while(|path| !path.exists()).map(Into::into).collect());
        fs::create_dir_all(folder).about(folder)?;
        let hidden = TempDir::with_prefix_in(".mazewright-", folder).about(folder)?;
        Ok(Self {
            folder: folder.into(),
            names: Vec::new(),
            renames: Vec::new(),
            signal,
            hidden,
            _new_folders: new_folders,
        })
    }

    /// Writes a file out of sight.
    pub(crate) fn add(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if let number @ 1.. = self.signal.load(Ordering::SeqCst) {
            return Err(Failure::Signal(number as u8));
        }
        let path = self.folder.join(name);
        let write_hidden = || -> Result<()> {
            let file = File::create_new(self.hidden.path().join(name))?;
            if let Ok(old) = fs::metadata(&path) {
                check_replaceable(&path)?;
                file.set_permissions(old.permissions())?;
            }
            buffered(&file, write)?;
            Ok(file.sync_all()?)
        };
        write_hidden().about(&path)?;
        self.names.push(name.into());
        Ok(())
    }

    /// Gives the files their places. That can still be undone.
    pub(crate) fn publish(&mut self) -> Result<()> {
        for name in std::mem::take(&mut self.names) {
            let path = self.folder.join(&name);
            if path.symlink_metadata().is_ok() {
                self.rename(&path, &self.hidden.path().join(format!("old-{name}"))).about(&path)?;
            }
            self.rename(&self.hidden.path().join(name), &path).about(&path)?;
        }
        Ok(())
    }

    pub(crate) fn keep(mut self) {
        self.renames.clear();
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        fs::rename(from, to)?;
        self.renames.push([from.into(), to.into()]);
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        for [from, to] in self.renames.iter().rev() {
            if fs::rename(to, from).is_err() {
                // An old file that cannot go back must not be deleted.
                self.hidden.disable_cleanup(true);
            }
        }
    }
}

/// The folders that had to be made, the deepest first. Those that stay empty are removed.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}
