use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazewright::{Algorithm, Solver};
use serde_json::json;

use crate::failure::{About, Failure, Result};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{print_json, refuse_terminal, to_file_or_stdout};
use crate::screens::watch::{Lesson, Maker, Subject, WatchScreen, animation};
use crate::screens::{self, Theme};
use crate::values::{self, Movement, Order, Seed, one_of};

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
#[command(after_help = EXAMPLES)]
pub(crate) struct Watch {
    /// Your own maze, in place of a generated one
    file: Option<PathBuf>,
    /// A solver or a generator. Give two to see them side by side [default: backtrack]
    #[arg(short, long, value_name = "NAME", value_parser = subject())]
    algorithm: Vec<Subject>,
    /// Watch this generator. With --algorithm, it only makes the maze
    #[arg(long, value_name = "NAME", conflicts_with = "file", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    generate: Option<Algorithm>,
    /// The generated maze's size in cells [default: to fit the window]
    #[arg(long, value_name = "WxH", value_parser = values::size, conflicts_with = "file")]
    size: Option<(u32, u32)>,
    /// Add loops to the generated maze, by opening this share of its dead ends
    #[arg(long, value_name = "0..1", default_value_t = 0.0, conflicts_with = "file")]
    braid: f64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: Movement,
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
    /// Print how each run ended as one JSON object, with no terminal
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

fn subject() -> impl TypedValueParser<Value = Subject> {
    let names =
        Solver::ALL.iter().map(|solver| solver.name()).chain(Algorithm::ALL.iter().map(|algorithm| algorithm.name()));
    PossibleValuesParser::new(names)
        .try_map(|name| name.parse().map(Subject::Solver).or_else(|_| name.parse().map(Subject::Generator)))
}

impl Watch {
    pub(super) fn run(self) -> Result<()> {
        let is_on_screen = self.output.is_none() && !self.json;
        if is_on_screen {
            screens::require_terminal("-o FILE.gif or --json")?;
        }
        let lesson = self.lesson(is_on_screen)?;
        if is_on_screen {
            return screens::run(&mut WatchScreen::new(lesson, !self.paused)?, self.theme);
        }
        let mut runs = lesson.runs()?;
        if let Some(path) = &self.output {
            if path == Path::new("-") {
                refuse_terminal()?;
            } else if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("gif")) {
                return Err(Failure::new("watch writes an animated GIF", "name the file *.gif").about(path));
            }
            to_file_or_stdout(Some(path), |out| animation::write(&mut runs, out))?;
        }
        if self.json {
            let runs: Vec<_> = runs
                .iter()
                .map(|run| json!({ "algorithm": run.subject.name(), "steps": run.length(), "result": run.ending }))
                .collect();
            print_json(&json!({ "runs": runs }))?;
        }
        Ok(())
    }

    fn lesson(&self, is_on_screen: bool) -> Result<Lesson> {
        let subjects = match (&self.algorithm[..], self.generate) {
            ([], Some(algorithm)) => vec![Subject::Generator(algorithm)],
            ([], None) => vec![Subject::Solver(Solver::Backtrack)],
            ([_, _, _, ..], _) => {
                return Err(Failure::new("at most two algorithms fit side by side", "give --algorithm once or twice"));
            }
            (subjects, _) => subjects.to_vec(),
        };
        let named_generator = subjects
            .iter()
            .find_map(|subject| if let Subject::Generator(algorithm) = subject { Some(*algorithm) } else { None });
        let cells = if is_on_screen {
            WatchScreen::cells_that_fit(subjects.len())
        } else {
            (24 / subjects.len() as u32 + 4, 14)
        };
        let algorithm = self.generate.or(named_generator).unwrap_or(Algorithm::GrowingTree);
        let seed = if self.file.is_some() { self.seed.quietly() } else { self.seed.get() };
        let maker = Maker { algorithm, size: self.size, cells, braid: self.braid, seed };
        let (level, source) = match &self.file {
            Some(path) if named_generator.is_some() => {
                return Err(
                    Failure::new("a generator makes its own maze", "name a solver, or leave out the file").about(path)
                );
            }
            Some(path) => (self.read.level(path)?, path.as_path()),
            None => (maker.generator(algorithm).generate()?, Path::new("the generated maze")),
        };
        let moves = self.movement.on(level.moves());
        Lesson::new(&self.ends.apply(level), subjects, maker, moves, self.order).about(source)
    }
}
