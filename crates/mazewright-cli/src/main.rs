//! The `mazewright` program: arguments, messages and terminal screens.

mod answers;
mod commands;
mod config_files;
mod console;
mod export;
mod failure;
mod flags;
mod input;
mod json;
mod memory;
mod output;
mod overwrite;
mod preview;
mod score_file;
mod screens;
mod values;
mod weave_lines;

use std::io::{self, Write};
use std::process::{self, ExitCode};

use clap::builder::Styles;
use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Parser};
use mazewright_app::harmless;

use crate::commands::{Command, Verdict};
use crate::failure::harmless_lines;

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

/// Clap quotes a wrong argument as it stands, so where one could steer the terminal the error is printed here.
fn arguments() -> ArgMatches {
    let is_plain = |text: &str| harmless(text) == text;
    if std::env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
        return Cli::command().get_matches();
    }
    Cli::command().styles(Styles::plain()).try_get_matches().unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let _ = write!(io::stderr(), "{}", harmless_lines(&error.render().ansi().to_string()));
        process::exit(error.exit_code())
    })
}

fn main() -> ExitCode {
    let arguments = arguments();
    overwrite::heed_force(&arguments);
    let outcome = match Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit()).command {
        Some(command) => command.run(),
        None => Cli::command().print_help().map(|()| Verdict::Yes).map_err(Into::into),
    };
    match outcome {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(failure) => failure.report(),
    }
}
