//! The files that a book's configuration names.
//!
//! A configuration can come from anyone, and what it names is printed in the book. So it is kept to its own folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use mazewright_app::book::{Config, Files, Unusable};

use crate::failure::{About, Failure, Result, say};
use crate::input::bytes_of;
use crate::output::folder_of;
use crate::overwrite::{self, Use};

/// Reads a configuration, and passes on its warnings.
pub(crate) fn read_config(path: &Path, allows_outside: bool) -> Result<Config> {
    let text = bytes_of(path)?;
    let folder = folder_of(path);
    let bounds = if allows_outside { None } else { Some(fs::canonicalize(folder).about(folder)?) };
    let config = Config::read(&text, &mut Beside { folder: folder.into(), bounds }).about(path)?;
    config.warnings.iter().for_each(|warning| say("note", warning));
    Ok(config)
}

struct Beside {
    folder: PathBuf,
    /// The folder with its links resolved, unless any file is allowed.
    bounds: Option<PathBuf>,
}

impl Beside {
    fn leads_outside(&self, path: &Path) -> bool {
        let real = fs::canonicalize(path);
        self.bounds.as_ref().is_some_and(|bounds| real.is_ok_and(|real| !real.starts_with(bounds)))
    }
}

impl Files for Beside {
    fn has(&self, name: &str) -> bool {
        self.folder.join(name).is_file()
    }

    fn bytes(&mut self, name: &str) -> std::result::Result<Vec<u8>, Unusable> {
        let path = self.folder.join(name);
        if self.bounds.is_some() && is_absolute_or_climbs_out(Path::new(name)) || self.leads_outside(&path) {
            return Err(outside(Path::new(name)));
        }
        bytes_of(&path).map_err(|failure| Unusable {
            cause: if let Failure::Refused { cause, .. } = failure { cause } else { name.into() },
            fix: "check the name, which counts from this file's folder",
        })
    }

    fn folder_of(&self, name: &str) -> PathBuf {
        folder_of(&self.folder.join(name)).into()
    }

    fn admit(&mut self, path: &Path) -> std::result::Result<(), Unusable> {
        overwrite::record_read(path, Use::Other);
        if self.leads_outside(path) { Err(outside(path)) } else { Ok(()) }
    }
}

fn is_absolute_or_climbs_out(name: &Path) -> bool {
    let depth = name.components().try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_none()
}

fn outside(path: &Path) -> Unusable {
    Unusable {
        cause: format!("{} is an absolute path, or leads out of this file's folder", path.display()),
        fix: "keep the file in that folder and name it from there or, if you trust this configuration, allow it \
              (--allow-outside-files)",
    }
}
