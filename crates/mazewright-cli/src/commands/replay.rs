use std::path::PathBuf;

use clap::Args;
use mazewright_app::play::Session;
use mazewright_app::replay;

use crate::failure::{About, Result};
use crate::input::bytes_of;
use crate::output::{print_json, print_line};
use crate::screens::{self, PlayScreen, Theme};

const EXAMPLES: &str = "\
Examples:
  mazewright replay run.json
  mazewright replay run.json --json

Keys: + and - for speed, p or Space to pause, q to quit.";

/// Watch a game that `play --record` saved
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Replay {
    /// The recording, or - for standard input
    file: PathBuf,
    /// The look of the screen
    #[arg(long, default_value = "default")]
    theme: Theme,
    /// Play it through with no terminal, and print how it ended as one JSON object
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub(super) fn run(self) -> Result<()> {
        let recording = mazewright_game::Replay::from_json(&bytes_of(&self.file)?).about(&self.file)?;
        let report = replay::run(&recording).about(&self.file)?;
        if self.json {
            return print_json(&report);
        }
        screens::require_terminal("--json")?;
        screens::run(&mut PlayScreen::new(Session::replaying(recording)?), self.theme)?;
        print_line(&report.summary())
    }
}
