//! One file for each command.

mod batch;
mod book;
mod check;
mod completions;
mod convert;
mod field;
mod generate;
mod inspect;
mod patrol;
mod plan;
mod play;
mod replay;
mod solve;
mod watch;

use crate::failure::Result;

/// The answer to a valid question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Yes,
    No,
}

impl From<bool> for Verdict {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Generate(generate::Generate),
    Solve(solve::Solve),
    Check(check::Check),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
    Field(field::Field),
    Batch(batch::Batch),
    Plan(plan::Plan),
    Book(book::Book),
    Play(play::Play),
    Replay(replay::Replay),
    Watch(watch::Watch),
    Patrol(patrol::Patrol),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> Result<Verdict> {
        let done = |()| Verdict::Yes;
        match self {
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Batch(command) => command.run(),
            Self::Plan(command) => command.run(),
            Self::Generate(command) => command.run().map(done),
            Self::Inspect(command) => command.run().map(done),
            Self::Convert(command) => command.run().map(done),
            Self::Field(command) => command.run().map(done),
            Self::Book(command) => command.run().map(done),
            Self::Play(command) => command.run().map(done),
            Self::Replay(command) => command.run().map(done),
            Self::Watch(command) => command.run().map(done),
            Self::Patrol(command) => command.run().map(done),
            Self::Completions(command) => command.run().map(done),
        }
    }
}
