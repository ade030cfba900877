//! The best scores, kept in the platform's data folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use mazewright_game::{Error, Score, Scores};

use crate::failure::{About, Failure, Result, say};
use crate::output::replace;
use crate::overwrite::{self, Use};

fn path() -> Result<PathBuf> {
    let folder = match std::env::var_os("MAZEWRIGHT_DATA") {
        Some(folder) if !folder.is_empty() => PathBuf::from(folder),
        _ => dirs::data_dir()
            .ok_or_else(|| Failure::new("there is no data folder for the scores", "set MAZEWRIGHT_DATA"))?
            .join("mazewright"),
    };
    Ok(folder.join("scores.json"))
}

/// Reads the scores. A damaged file is set aside under a new name, and one from a later release is left alone.
fn read(path: &Path) -> Result<Scores> {
    overwrite::record_read(path, Use::Other);
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Scores::default()),
        bytes => bytes.about(path)?,
    };
    match Scores::from_json(&bytes) {
        Err(Error::NotWhole { .. }) => {
            let names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
            let aside = names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
            fs::rename(path, &aside).about(path)?;
            say("note", &format!("the scores file was damaged, and has been kept as {}", aside.display()));
            Ok(Scores::default())
        }
        scores => scores.about(path),
    }
}

pub(crate) fn load() -> Result<Scores> {
    read(&path()?)
}

pub(crate) fn add(score: Score) -> Result<()> {
    let path = path()?;
    path.parent().map(fs::create_dir_all).transpose().about(&path)?;
    // Two games may end at once. The lock is let go when it is dropped.
    let lock = File::create(path.with_extension("lock")).about(&path)?;
    lock.lock().about(&path)?;
    let mut scores = read(&path)?;
    scores.add(score);
    replace(&path, |out| Ok(out.write_all(scores.to_json().as_bytes())?)).about(&path)
}
