use std::path::PathBuf;

use clap::{Arg, Args};
use mazewright::{Algorithm, Moves};
use mazewright_app::watch::{Report, Request, Subject};
use mazewright_app::{Size, parse};

use crate::failure::{Naming, Result};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{check_binary_output, print_json, to_file_or_stdout};
use crate::overwrite::Overwrite;
use crate::screens::{self, Theme, WatchScreen};
use crate::values::{MoveFlags, Order, Seed, named, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright watch my-maze.txt --algorithm backtrack
  mazewright watch --algorithm bfs --algorithm astar
  mazewright watch --generate wilson
  mazewright watch --generate prim --size 24x14 -o prim.gif

Keys: Space to play or pause, Left and Right to step, Up and Down for speed, Home and End to jump,
      e to edit walls and ends (or use the mouse), Tab for the next algorithm, ? for help, q to quit.";

/// Step through a solver or a generator, or two side by side
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("moves", on_squares))]
pub(crate) struct Watch {
    /// Your own maze, in place of a generated one
    file: Option<PathBuf>,
    /// A solver or a generator. Give two to see them side by side [default: backtrack]
    #[arg(short, long, value_name = "NAME", value_parser = named::<Subject>(Subject::all().map(Subject::name)))]
    algorithm: Vec<Subject>,
    /// Watch this generator. With --algorithm, it only makes the maze
    #[arg(long, value_name = "NAME", conflicts_with = "file", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    generate: Option<Algorithm>,
    /// The generated maze's size in cells [default: to fit the window]
    #[arg(long, value_name = "WxH", value_parser = parse::size, conflicts_with = "file")]
    size: Option<Size>,
    /// Add loops to the generated maze, by opening this share of its dead ends
    #[arg(long, value_name = "0..1", default_value_t = Request::default().braid, conflicts_with = "file")]
    braid: f64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: MoveFlags,
    #[command(flatten)]
    order: Order,
    /// Start paused, before the first step
    #[arg(long)]
    paused: bool,
    /// The look of the screen
    #[arg(long, default_value = "default")]
    theme: Theme,
    /// Write an animated GIF, with no terminal
    #[arg(short, long, value_name = "FILE.gif")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print how each run ended as one JSON object, with no terminal
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

fn on_squares(moves: Arg) -> Arg {
    let help = "Straight moves only, or diagonals too [default: the file's: 8 for Moving AI maps, and otherwise 4]";
    moves.value_parser(named::<Moves>(["4", "8", "king"])).help(help)
}

impl Watch {
    pub(super) fn run(self) -> Result<()> {
        let is_on_screen = self.output.is_none() && !self.json;
        if is_on_screen {
            screens::require_terminal("-o FILE.gif or --json")?;
        }
        self.overwrite.spare(&[self.file.as_deref()], self.output.as_deref())?;
        let mut request = self.request(is_on_screen);
        let (maze, name) = self.read.own_maze(self.file.as_deref(), &mut request.ends)?;
        let mut session = request.session(maze).naming_map(name)?;
        if is_on_screen {
            return screens::run(&mut WatchScreen::new(session), self.theme);
        }
        if let Some(path) = &self.output {
            check_binary_output(path, "gif", "watch writes an animated GIF")?;
            to_file_or_stdout(Some(path), |out| Ok(session.write_gif(out)?))?;
        }
        if self.json {
            print_json(&Report::of(&session))?;
        }
        Ok(())
    }

    fn request(&self, is_on_screen: bool) -> Request {
        Request {
            subjects: self.algorithm.clone(),
            generator: self.generate,
            size: self.size,
            room: is_on_screen.then(|| WatchScreen::cells_that_fit(self.algorithm.len())),
            braid: self.braid,
            seed: if self.file.is_some() { self.seed.quietly() } else { self.seed.get() },
            ends: self.ends.get(),
            movement: self.movement.get(),
            order: self.order.get(),
            paused: self.paused,
        }
    }
}
