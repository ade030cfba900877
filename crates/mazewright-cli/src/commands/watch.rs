use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, Args, value_parser};
use mazewright::Algorithm;
use mazewright_app::route::OrderOptions;
use mazewright_app::watch::{Number, Request, Session, Slides, Subject};
use mazewright_app::{Endpoints, Movement, Size, parse};

use crate::failure::{About, Failure, Naming, Result, say};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags};
use crate::output::{check_binary_output, print_json, to_file_or_stdout, to_stdout};
use crate::overwrite::Overwrite;
use crate::screens::{self, Theme, WatchScreen};
use crate::values::{Seed, algorithm, named, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright watch my-maze.txt --algorithm dfs
  mazewright watch -a bfs -a astar -a greedy --braid 0.5
  mazewright watch my-maze.txt -a astar -a astar:manhattan:2 --numbers f --step 12 -o slide.svg
  mazewright watch --generate prim --size 24x14 -o prim.gif

Keys: Space to play or pause, Left and Right to step, Up and Down for speed, Home and End to jump, v for numbers,
      e for a cursor that reads and edits (or use the mouse), w to save, ? for help, q to quit.";

/// Step through a solver or a generator, or race several
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("moves", on_squares))]
pub(crate) struct Watch {
    /// Your own maze, in place of a generated one
    file: Option<PathBuf>,
    /// A solver or a generator. Give up to four to race them, or any number for JSON. A heuristic and a weight can
    /// follow, as in astar:manhattan:1.5 [default: backtrack]
    #[arg(short, long, value_name = "NAME", value_parser = algorithm::<Subject>(Subject::names()))]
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
    movement: Flags<Movement>,
    #[command(flatten)]
    order: Flags<OrderOptions>,
    /// Start paused, before the first step
    #[arg(long)]
    paused: bool,
    /// Start paused at this step, or draw it as SVG or PNG [default for a picture: the last]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Steps a second, on the screen or in a GIF
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    speed: Option<u32>,
    /// Write on each tile the cost so far (g), the guess at the rest (h), or what the frontier goes by (f)
    #[arg(long, value_parser = named::<Number>(["g", "h", "f"]))]
    numbers: Option<Number>,
    /// The look of the screen
    #[arg(long, default_value = "default")]
    theme: Theme,
    /// Write an animated GIF, or one step as *.svg or *.png, with no terminal
    #[arg(short, long, value_name = "FILE.gif")]
    output: Option<PathBuf>,
    /// The width of that picture
    #[arg(long, value_name = "PIXELS", default_value_t = Slides::default().width, requires = "output")]
    #[arg(value_parser = value_parser!(u32).range(320..=4096))]
    width: u32,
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
    moves.value_parser(["4", "8", "king"]).help(help)
}

impl Watch {
    pub(super) fn run(self) -> Result<()> {
        let is_on_screen = self.output.is_none() && !self.json;
        if is_on_screen {
            screens::require_terminal("-o FILE.gif or --json")?;
        }
        self.overwrite.spare(&[self.file.as_deref()], self.output.as_deref())?;
        let (maze, ends, name) = self.read.own_maze(self.file.as_deref(), &self.ends)?;
        let request = self.request(ends, is_on_screen);
        if is_on_screen {
            return self.show(self.prepared(request.session(maze).naming_map(name)?));
        }
        if let Some(path) = &self.output {
            self.draw(self.prepared(request.session(maze.clone()).naming_map(name)?), path)?;
        }
        if self.json {
            print_json(&request.run(maze).naming_map(name)?)?;
        }
        Ok(())
    }

    fn prepared(&self, mut session: Session) -> Session {
        session.show_number(self.numbers);
        if let Some(speed) = self.speed {
            session.set_speed(speed);
        }
        if let Some(step) = self.step {
            session.pause_at(step);
        }
        session
    }

    fn show(&self, session: Session) -> Result<()> {
        let mut screen = WatchScreen::new(session, self.file.as_deref());
        // Edits are kept however the screen ends, so its failure waits.
        let ending = screens::run(&mut screen, self.theme);
        if screen.session().has_unsaved_edits() {
            match screen.save() {
                Ok(path) => say("note", &format!("your edits are saved as {}", path.display())),
                Err(failure) => {
                    let (_, maze) = screen.session().to_file()?;
                    to_stdout(|out| Ok(out.write_all(&maze)?))?;
                    say("note", "your edits could not be saved, so the maze is printed above");
                    return Err(failure);
                }
            }
        }
        ending
    }

    fn draw(&self, mut session: Session, path: &Path) -> Result<()> {
        let slides = Slides { width: self.width, speed: self.speed };
        let is_a = |extension: &str| path.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
        if !is_a("svg") && !is_a("png") {
            check_binary_output(path, "gif", "watch writes an animated GIF, or one step as *.svg or *.png")?;
            if self.step.is_some() {
                return Err(Failure::new(
                    "a GIF shows every step",
                    "name the file *.svg or *.png, or leave out --step",
                ));
            }
            return to_file_or_stdout(Some(path), |out| Ok(slides.write_gif(&mut session, out)?));
        }
        let step = self.step.unwrap_or(session.length());
        if step > session.length() {
            let fix = format!("give one from 0 to {} (--step)", session.length());
            return Err(Failure::new(format!("there is no step {step}"), fix)).about(path);
        }
        session.pause_at(step);
        let write = |out: &mut dyn Write| {
            if is_a("svg") { slides.write_svg(&session, out) } else { slides.write_png(&session, out) }
        };
        to_file_or_stdout(Some(path), |out| Ok(write(out)?))
    }

    fn request(&self, ends: Endpoints, is_on_screen: bool) -> Request {
        Request {
            subjects: self.algorithm.clone(),
            generator: self.generate,
            size: self.size,
            room: is_on_screen.then(|| WatchScreen::cells_that_fit(self.algorithm.len())),
            braid: self.braid,
            seed: if self.file.is_some() { self.seed.quietly() } else { self.seed.get() },
            ends,
            movement: *self.movement,
            order: self.order.order,
            paused: self.paused,
            shows_fences: false,
        }
    }
}
