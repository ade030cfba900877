//! Writing over a file that is also being read.

use std::fs;
use std::path::Path;

use clap::Args;

use crate::failure::{Failure, Result};

#[derive(Args)]
pub(crate) struct Overwrite {
    /// Write over a file that is being read, even though something in it would be lost
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Whether the output would replace the input, and that has not been allowed outright.
    pub(crate) fn is_at_stake(&self, input: &Path, output: &Path) -> bool {
        // The shell may have opened a file as standard input.
        let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        let file = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
        !self.force && output != Path::new("-") && file(input).is_some_and(|input| Some(input) == file(output))
    }

    /// Refuses to replace any of the inputs, for an output that holds nothing of them.
    pub(crate) fn spare(&self, inputs: &[Option<&Path>], output: Option<&Path>) -> Result<()> {
        match output {
            Some(output) if inputs.iter().flatten().any(|input| self.is_at_stake(input, output)) => {
                Err(refusal("all of it").about(output))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn refusal(lost: &str) -> Failure {
    Failure::new(
        format!("it is being read too, and writing over it would lose {lost}"),
        "write to another file, or allow the loss (--force)",
    )
}
