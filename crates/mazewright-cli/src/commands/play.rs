use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{Grid, Point};
use mazewright_game::{Game, Outcome, Score, Setup};
use serde_json::json;

use crate::failure::{About, Failure, Result, say};
use crate::input::ReadFlags;
use crate::output::{print_json, print_line, to_file};
use crate::score_file;
use crate::screens::{self, PlayScreen, Theme};
use crate::values::{Seed, pair, rows};

const EXAMPLES: &str = "\
Examples:
  mazewright play
  mazewright play --seed 7 --record run.json
  mazewright play my-map.txt --theme ascii

Keys: arrows, WASD or hjkl to move; with Shift, run to the next junction.
      t for a hint, p or Space to pause, ? for help, q to quit.";

/// Escape the maze while monsters hunt you
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Play {
    /// Your own map, in place of the ten levels
    file: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    /// The level to start on. On your own map it sets how fast and how many the monsters are
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: u8,
    /// Save the game for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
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

impl Play {
    pub(super) fn run(self) -> Result<()> {
        if self.scores {
            return self.list_scores();
        }
        if !self.json {
            screens::require_terminal("--json")?;
        }
        let map = self.file.as_deref().map(|path| self.own_map(path)).transpose()?;
        let game = Game::new(Setup { seed: self.seed.quietly(), level: self.level, map })?;
        if self.json {
            return describe(&game);
        }
        // A file that cannot be written should be known before the game, not after it.
        if let Some(folder) = self.record.as_deref().and_then(Path::parent).filter(|folder| *folder != Path::new("")) {
            tempfile::tempfile_in(folder).about(folder)?;
        }
        let best = score_file::load().map_or(0, |scores| scores.best().first().map_or(0, |best| best.score));

        let mut screen = PlayScreen::live(game, best);
        let ending = screens::run(&mut screen, self.theme);
        let game = screen.game();
        let recorded = self
            .record
            .as_deref()
            .map(|path| to_file(path, |out| Ok(out.write_all(screen.replay().to_json().as_bytes())?)).about(path));
        if game.score() > 0 && self.file.is_none() {
            let saved = score_file::add(Score { score: game.score(), level: game.level(), seed: game.setup().seed });
            if let Err(Failure::Refused { cause, .. }) = saved {
                say("note", &format!("the score was not saved: {cause}"));
            }
        }
        recorded.transpose().and(ending)?;
        print_line(&summary(game))
    }

    /// The game has no use for costs or water, and an end that the map lacks is chosen for it.
    fn own_map(&self, path: &Path) -> Result<(Grid, Point, Option<Point>)> {
        let level = self.read.level(path)?;
        let tiles = level.to_grid().about(path)?;
        let grid = Grid::from_fn(tiles.width(), tiles.height(), |at| tiles.is_open(at))?;
        let start = level.start().map(|at| level.tile(at)).or(grid.open_tiles().next());
        let start = start.ok_or_else(|| {
            Failure::new("the map has no floor", "check which symbol is the wall (--wall)").about(path)
        })?;
        Ok((grid, start, level.goals().first().map(|&at| level.tile(at))))
    }

    fn list_scores(&self) -> Result<()> {
        let scores = score_file::load()?;
        if self.json {
            return print_json(&json!({ "scores": scores.best() }));
        }
        let line = |(rank, Score { score, level, seed }): (u32, &Score)| {
            format!("{rank:>2}. {score:>6}  level {level:<2}  seed {seed}")
        };
        let lines: Vec<String> = (1..).zip(scores.best()).map(line).collect();
        print_line(&if lines.is_empty() { "No scores yet.".into() } else { lines.join("\n") })
    }
}

pub(super) fn summary(game: &Game) -> String {
    let ending = match game.outcome() {
        Outcome::Won => "Escaped",
        Outcome::Lost => "Caught",
        Outcome::Unfinished => "Stopped",
    };
    format!("{ending} on level {} with a score of {} (seed {}).", game.level(), game.score(), game.setup().seed)
}

fn describe(game: &Game) -> Result<()> {
    let stage = game.stage();
    let thing = |kind: &str, at| json!({ "kind": kind, "at": pair(at) });
    print_json(&json!({
        "seed": game.setup().seed,
        "level": game.level(),
        "map": rows(&stage.grid),
        "start": pair(stage.start),
        "items": stage.items.iter().map(|(&at, item)| thing(item.name(), at)).collect::<Vec<_>>(),
        "monsters": game.monsters().map(|monster| thing(monster.kind.name(), monster.at)).collect::<Vec<_>>(),
    }))
}
