//! The `mazewright` program: arguments, messages and terminal screens.

mod answers;
mod commands;
mod console;
mod draft;
mod failure;
mod input;
mod memory;
mod output;
mod overwrite;
mod preview;
mod score_file;
mod screens;
mod values;
mod weave_lines;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser};

use crate::commands::{Command, Verdict};

const START_HERE: &str = "\
Start here:
  mazewright play                          escape a maze while monsters hunt you
  mazewright generate | mazewright solve - make a maze and solve it
  mazewright solve my-maze.png -o out.png  solve a text file or a picture
  mazewright watch my-maze.txt             step through an algorithm
  mazewright book -o mazes.pdf             print a booklet of puzzles

Each command has its own help and examples: mazewright solve --help";

/// Make, solve, print, watch and play mazes.
#[derive(Parser)]
#[command(name = "mazewright", version, after_help = START_HERE, max_term_width = 110)]
#[command(color = colour_choice())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// Left to itself, clap colours its help on a dumb terminal too if `CI` or `CLICOLOR` is set.
fn colour_choice() -> ColorChoice {
    if console::is_dumb() { ColorChoice::Never } else { ColorChoice::Auto }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(command) => command.run(),
        None => Cli::command().print_help().map(|()| Verdict::Yes).map_err(Into::into),
    };
    match outcome {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(failure) => failure.report(),
    }
}
