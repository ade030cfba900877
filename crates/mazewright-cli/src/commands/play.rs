use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use mazewright_app::play::{Request, Session};
use mazewright_app::{replay, scores};
use mazewright_game::Game;

use crate::failure::{About, Failure, Naming, Result, say};
use crate::input::ReadFlags;
use crate::output::{check_writable, free_name, print_json, print_line, to_file};
use crate::overwrite::Overwrite;
use crate::score_file;
use crate::screens::{self, Again, PlayScreen, Theme};
use crate::values::Seed;

const EXAMPLES: &str = "\
Examples:
  mazewright play
  mazewright play --seed 7 --record run.json
  mazewright play my-map.txt --theme ascii

Keys: arrows, WASD or hjkl to move; with Shift, run to the next junction or monster.
      t for a hint, p or Space to pause, ? for help, q to quit.";

/// Escape the maze while monsters hunt you
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("level", as_number_or_name))]
pub(crate) struct Play {
    /// Your own map, in place of the ten levels
    file: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    /// Save the game for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The look of the screen
    #[arg(long, default_value = "default")]
    theme: Theme,
    /// List the best scores, and do not play
    #[arg(long)]
    scores: bool,
    /// Print the first level, or the scores, as one JSON object, with no terminal
    #[arg(long, conflicts_with = "record")]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

/// The game's levels and an LDtk project's share the flag. No level of LDtk can have a number for its name.
fn as_number_or_name(level: Arg) -> Arg {
    let help = "The level to start on. On your own map it sets how fast and how many the monsters are. A name picks a level of an LDtk project [default: 1]";
    level.value_name("N").help(help).help_heading(None)
}

impl Play {
    pub(super) fn run(mut self) -> Result<()> {
        if self.scores {
            let report = scores::Report::of(&score_file::load()?);
            return if self.json { print_json(&report) } else { print_line(&report.summary()) };
        }
        if !self.json {
            screens::require_terminal("--json")?;
        }
        self.overwrite.spare(&[self.file.as_deref()], self.record.as_deref())?;
        let level = self.level_number()?;
        let (map, _, name) = self.read.own_maze(self.file.as_deref(), &Default::default())?;
        let mut request = Request { seed: self.seed.quietly(), level };
        if self.json {
            return print_json(&request.run(map.as_ref()).naming_map(name)?);
        }
        let mut game = request.game(map.as_ref()).naming_map(name)?;
        let mut record = self.record.clone();
        while let Some(again) = self.play(game, record.as_deref())? {
            if again == Again::NewSeed {
                request.seed = Seed::draw();
            }
            game = request.game(map.as_ref()).naming_map(name)?;
            // A device or a pipe takes every game, and a file only one.
            record = self.record.as_deref().map(|path| if path.is_file() { free_name(path) } else { path.into() });
        }
        Ok(())
    }

    /// Returns whether the player wants another game.
    fn play(&self, game: Game, record: Option<&Path>) -> Result<Option<Again>> {
        let best = score_file::load().map_or(0, |scores| scores::Report::of(&scores).best());
        // A file that cannot be written should be known before the game, not after it.
        record.map_or(Ok(()), check_writable)?;
        let mut screen = PlayScreen::new(Session::live(game, best));
        // The game is saved however the screen ends, so its failure waits.
        let ending = screens::run(&mut screen, self.theme);
        save(screen.session(), record)?;
        ending?;
        print_line(&replay::Report::of(screen.session().game()).summary())?;
        if let Some(path) = record.filter(|&path| Some(path) != self.record.as_deref()) {
            say("note", &format!("that game is recorded as {}", path.display()));
        }
        Ok(screen.again)
    }

    /// Takes the flag for the game's own, unless it names a level of the file.
    fn level_number(&mut self) -> Result<u8> {
        let is_name = |level: &String| {
            self.file.is_some() && level.starts_with(|first: char| first.is_alphabetic() || first == '_')
        };
        match self.read.options.level.take_if(|level| !is_name(level)) {
            None => Ok(Request::default().level),
            Some(number) => number.parse().map_err(|_| {
                Failure::new(format!("there is no level {number:?}"), "give a number from 1 to 10 (--level)")
            }),
        }
    }
}

fn save(session: &Session, record: Option<&Path>) -> Result<()> {
    let recorded = match record {
        Some(path) => to_file(path, |out| Ok(out.write_all(session.replay().to_json().as_bytes())?)).about(path),
        None => Ok(()),
    };
    if let Some(score) = session.score_to_keep()
        && let Err(Failure::Refused { cause, .. }) = score_file::add(score)
    {
        say("note", &format!("the score was not saved: {cause}"));
    }
    recorded
}
