use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Result;
use crate::output::to_stdout;

const EXAMPLES: &str = "\
Examples:
  source <(mazewright completions bash)
  mazewright completions fish > ~/.config/fish/completions/mazewright.fish";

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "mazewright", &mut script);
        to_stdout(|out| Ok(out.write_all(&script)?))
    }
}
