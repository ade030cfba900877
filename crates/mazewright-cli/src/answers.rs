//! The files of a folder of students' answers.

use std::fs;
use std::path::{Path, PathBuf};

use mazewright_app::check::marks;
use walkdir::WalkDir;

use crate::failure::{Failure, Result};
use crate::overwrite::Overwrite;

const MOST_BYTES: u64 = 16 << 20;
/// What systems and tools leave in folders, in lower case. Names that begin with a dot are left out too.
const LITTER: [&str; 9] = [
    "desktop.ini",
    "thumbs.db",
    "ehthumbs.db",
    "ehthumbs_vista.db",
    "icon\r",
    "__macosx",
    "__pycache__",
    "$recycle.bin",
    "system volume information",
];

pub(crate) struct Answer {
    /// Its path from the folder.
    pub(crate) name: String,
    /// Where it is, or why it is not read.
    path: std::result::Result<PathBuf, String>,
}

impl Answer {
    pub(crate) fn text(&self) -> std::result::Result<Vec<u8>, String> {
        fs::read(self.path.as_ref()?).map_err(|error| error.to_string())
    }
}

/// Whether no student made a file of this name. Office locks with `~$`, editors keep backups, and Windows marks downloads.
fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    LITTER.contains(&name.as_str())
        || name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || name.ends_with("zone.identifier")
}

/// Every file in and below a folder, in the order of their names. Litter, the maze and earlier marks are left out.
pub(crate) fn in_folder(
    folder: &Path,
    maze: &Path,
    output: Option<&Path>,
    overwrite: &Overwrite,
) -> Result<Vec<Answer>> {
    let maze = fs::canonicalize(maze).ok();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let name_of = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
    let mut answers = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = match entry {
            Ok(entry)
                if entry.file_type().is_dir()
                    || fs::canonicalize(entry.path()).ok().is_some_and(|path| Some(path) == maze) =>
            {
                continue;
            }
            Ok(entry) => entry,
            Err(error) => {
                answers.push(Answer { name: name_of(error.path().unwrap_or(folder)), path: Err(error.to_string()) });
                continue;
            }
        };
        // A link in a student's archive could lead to any file, whose words a comment would then quote.
        let path = match entry.metadata() {
            Ok(file) if !file.is_file() => Err("it is a link or a device, and not a plain file".into()),
            Ok(file) if file.len() > MOST_BYTES => Err("it is larger than 16 MB".into()),
            _ => Ok(entry.path().to_owned()),
        };
        let answer = Answer { name: name_of(entry.path()), path };
        if entry.path().extension().is_some_and(|extension| extension == "csv")
            && answer.text().is_ok_and(|text| marks::is_table(&text))
        {
            continue;
        }
        overwrite.spare(&[Some(entry.path())], output)?;
        answers.push(answer);
    }
    if answers.is_empty() {
        return Err(Failure::new("it holds no answers", "put each student's in a file of its own").about(folder));
    }
    Ok(answers)
}
