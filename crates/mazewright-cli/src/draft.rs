//! A file that is being written, and that takes its name only when it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".mazewright-";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct Draft {
    path: PathBuf,
    body: Body,
}

enum Body {
    /// However the program ends, nothing is left of it.
    #[cfg(target_os = "linux")]
    Nameless(File),
    Hidden(NamedTempFile),
}

impl Draft {
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        let path = end_of_links(path)?;
        let folder = folder_of(&path);
        fs::metadata(folder)?;
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            return Ok(Self { path, body: Body::Nameless(file) });
        }
        // A plain new file gets the user's usual permissions, which a temporary file would not.
        let hidden = Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
        Ok(Self { path, body: Body::Hidden(hidden) })
    }

    pub(crate) fn file(&self) -> &File {
        match &self.body {
            #[cfg(target_os = "linux")]
            Body::Nameless(file) => file,
            Body::Hidden(hidden) => hidden.as_file(),
        }
    }

    pub(crate) fn publish(self) -> io::Result<()> {
        let hidden = match self.body {
            // A link cannot replace a file, so it gets a hidden name first.
            #[cfg(target_os = "linux")]
            Body::Nameless(file) => Builder::new()
                .prefix(PREFIX)
                .make_in(folder_of(&self.path), |path| nameless::name(&file, path))?
                .into_temp_path(),
            Body::Hidden(hidden) => hidden.into_temp_path(),
        };
        hidden.persist(&self.path).map_err(|error| error.error)
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// What a path leads to, which need not exist yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// `None` where the file system has no such files, or there is no `/proc` to name one through.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub(super) fn name(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
