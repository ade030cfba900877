//! The files that this run has read, which it must not write over.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::{ArgMatches, Args};
use same_file::Handle;

use crate::failure::{Failure, Result};

static READ: Mutex<Vec<(PathBuf, Use)>> = Mutex::new(Vec::new());
static IS_FORCED: AtomicBool = AtomicBool::new(false);

/// What a file was read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// It is the map, which can be written over itself if nothing is lost.
    Map,
    /// No output could stand in for it.
    Other,
}

#[derive(Args)]
pub(crate) struct Overwrite {
    /// Write over a file that is being read, even though something in it would be lost
    #[arg(long)]
    pub(crate) force: bool,
}

impl Overwrite {
    /// Refuses to replace any of these inputs, which need not have been read yet.
    pub(crate) fn spare(&self, inputs: &[Option<&Path>], output: Option<&Path>) -> Result<()> {
        match output {
            Some(output) if !self.force && is_among(output, inputs.iter().flatten().copied()) => {
                Err(refusal("all of it").about(output))
            }
            _ => Ok(()),
        }
    }
}

/// Lifts the guard, if the command has `--force`.
pub(crate) fn heed_force(arguments: &ArgMatches) {
    let force = arguments.subcommand().and_then(|(_, command)| command.try_get_one::<bool>("force").ok()?);
    IS_FORCED.store(force == Some(&true), Ordering::Relaxed);
}

/// `-` is standard input, which the shell may have opened from a file.
pub(crate) fn record_read(path: &Path, used_as: Use) {
    files_read().push((path.into(), used_as));
}

/// Refuses to replace any file that has been read.
pub(crate) fn check(output: &Path) -> Result<()> {
    if is_at_stake(output, &[Use::Map, Use::Other]) { Err(refusal("all of it")) } else { Ok(()) }
}

/// Whether the output is the map that was read from `input`, so that it has to hold all of that.
pub(crate) fn is_in_place(input: &Path, output: &Path) -> bool {
    is_among(output, [input]) && !is_at_stake(output, &[Use::Other])
}

pub(crate) fn refusal(lost: &str) -> Failure {
    Failure::new(
        format!("it is being read too, and writing over it would lose {lost}"),
        "write to another file, or allow the loss (--force)",
    )
}

fn files_read() -> MutexGuard<'static, Vec<(PathBuf, Use)>> {
    READ.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_at_stake(output: &Path, uses: &[Use]) -> bool {
    let read = files_read();
    let inputs = read.iter().filter(|(_, used_as)| uses.contains(used_as)).map(|(path, _)| path.as_path());
    !IS_FORCED.load(Ordering::Relaxed) && is_among(output, inputs)
}

/// Whether the output is one of the inputs, by any name or link.
fn is_among<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> bool {
    let is_standard = |path: &Path| path == Path::new("-");
    // To open a pipe could wait for ever.
    let plain_file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(output) = plain_file(output).filter(|_| !is_standard(output)) else { return false };
    let opened = |input| if is_standard(input) { Handle::stdin().ok() } else { plain_file(input) };
    inputs.into_iter().filter_map(opened).any(|input| input == output)
}
