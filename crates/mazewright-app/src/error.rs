//! The crate's one error type.

use std::fmt;

use mazewright::{Axes, Place, Point, Setting};

use crate::parse::BadValue;
use crate::values::Size;
use crate::words::counted;
use crate::write::EXTENSIONS;

/// A `Result` with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input. All its parts are typed, so a front end can name files, options and positions in its own way.
///
/// ```
/// use mazewright::{Axes, Level};
/// use mazewright_app::solve;
///
/// let level: Level = "S.G".parse()?;
/// let mut request = solve::Request::default();
/// request.trip.options.unit.body.unit_size = 0;
/// let error = request.run(&level).unwrap_err();
/// assert_eq!(error.describe(Axes::XY), "a unit cannot have size 0");
/// assert_eq!(error.options(), [mazewright::Setting::UnitSize]);
/// # Ok::<(), mazewright_app::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    input: Option<Input>,
}

/// What is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The library refused something, or writing failed.
    Library(mazewright::Error),
    /// The game refused something.
    Game(mazewright_game::Error),
    /// A text is not the value that it should be.
    BadValue(BadValue),
    /// A line of a booklet's configuration is wrong.
    BadConfig {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong.
        cause: String,
        /// What to do about it.
        fix: Option<String>,
    },
    /// A file's extension names no format.
    UnknownExtension,
    /// An agent's speed is not above 0 and at most 1.
    BadSpeed(String),
    /// A route through cells cannot be smoothed.
    SmoothingNeedsTiles,
    /// A maze of cells was asked what only tiles can answer.
    NeedsTiles,
    /// A route on hexagons cannot be smoothed.
    SmoothingNeedsSquares,
    /// A maze of cells cannot have floors, joined edges or links.
    WiringNeedsTiles,
    /// A screen cannot show hexagons, floors, fences, joined edges, one-way tiles or links.
    NeedsPlainSquares,
    /// A screen or a plan cannot take a map whose costs are scaled.
    NeedsWholeCosts,
    /// A link's cost is a fraction on a map with no scale, or is too large.
    LinkCost,
    /// A scenario is for a map of another size.
    WrongMap {
        /// The size of the map.
        given: Size,
        /// The size that the scenario names.
        wanted: Size,
    },
    /// The row on this line has an end where nothing can stand.
    BadRow(usize, mazewright::Error),
    /// Two agents have one start, or one goal.
    SharedEnd {
        /// "start" or "goal".
        end: &'static str,
        /// Where it is.
        at: Point,
        /// The lines of their rows.
        lines: [usize; 2],
    },
    /// A plan wants more agents than there are rows.
    TooFewAgents {
        /// The rows of the file.
        rows: usize,
        /// The agents.
        wanted: usize,
    },
    /// A field has no source.
    NoSource,
    /// The sources of a field and their costs differ in number.
    SourceCosts {
        /// The number of costs.
        costs: usize,
        /// The number of sources.
        sources: usize,
    },
    /// A flee field was given costs for its pursuers.
    PursuersWithCosts,
    /// A cone of view has a width and no direction.
    ConeWithoutDirection,
    /// A map to play on has no floor.
    NoFloor,
    /// The last index of a data set does not fit in 64 bits.
    IndexOverflow,
    /// A patrol has so many steps, which are too many to list.
    PatrolTooLong(u64),
    /// A lesson has more algorithms than can be shown at once.
    TooManySubjects,
    /// A lesson has both a generator and a maze of the user's.
    GeneratorWithMaze,
    /// A lesson cannot be edited while it shows a generator.
    EditNeedsSolver,
    /// A lesson's maze has too many tiles.
    TooLargeToWatch,
    /// A picture would have a side that a GIF cannot hold, or too many pixels.
    TooLongForGif,
    /// A GIF at the chosen speed would have too many frames. It would fit at this one.
    TooManyFrames(u32),
    /// A change would lose the edits of a lesson's maze.
    UnsavedEdits,
    /// The order of visits was asked of a solver that has none of its own.
    NoVisitOrder,
    /// An order of visits is empty, or is written as moves.
    VisitsNeedPositions,
    /// A maze to solve by hand has no route.
    NothingToTrace,
}

/// Something that was handed in with a request, which a front end may know by a file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The maze or the map.
    Map,
    /// The route to check.
    Route,
    /// The starts and the goals of a plan.
    Queries,
}

impl Error {
    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The input that it is wrong in. `None` if the fault is the request's, or the call had nothing else to read.
    pub fn input(&self) -> Option<Input> {
        self.input
    }

    /// The line or the position where it is wrong.
    pub fn place(&self) -> Option<Place> {
        match &self.cause {
            Cause::Library(error) => error.place(),
            &Cause::BadRow(line, _) | &Cause::SharedEnd { lines: [_, line], .. } => Some(Place::Line(line)),
            &Cause::BadConfig { line, .. } => Some(Place::Line(line)),
            _ => None,
        }
    }

    /// Whether a picture of what was read would help to settle it.
    pub fn shows_in_reading(&self) -> bool {
        matches!(&self.cause, Cause::Library(error) if error.shows_in_reading())
    }

    /// The same fault, as that of a line of a configuration.
    #[cfg(feature = "pdf")]
    pub(crate) fn on_line(self, line: usize) -> Self {
        let fix = self.advice(Axes::XY, |option| option.name().replace('-', "_"));
        Cause::BadConfig { line, cause: self.describe(Axes::XY), fix }.into()
    }

    /// What is wrong, as a phrase with no full stop. It begins with the line, if it is about one.
    pub fn describe(&self, axes: Axes) -> String {
        self.cause.wording(axes).0
    }

    /// What to do about it. It names no option: those are the [`options`](Self::options).
    pub fn fix(&self, axes: Axes) -> Option<String> {
        Some(self.cause.wording(axes).1).filter(|fix| !fix.is_empty())
    }

    /// The [`fix`](Self::fix), and after it its options as a front end spells them.
    pub fn advice(&self, axes: Axes, spell: impl Fn(Setting) -> String) -> Option<String> {
        let options: Vec<String> = self.options().into_iter().map(spell).collect();
        self.fix(axes).map(|fix| if options.is_empty() { fix } else { format!("{fix} ({})", options.join(", ")) })
    }

    /// The answers that would settle it, if it is a doubt about a file.
    pub fn assumptions(&self) -> &[String] {
        if let Cause::Library(error) = &self.cause { error.assumptions() } else { &[] }
    }

    /// The options that the [`fix`](Self::fix) refers to.
    pub fn options(&self) -> Vec<Setting> {
        self.cause.wording(Axes::XY).2
    }
}

impl Cause {
    /// What is wrong, what to do about it if anything, and the options that this refers to.
    fn wording(&self, axes: Axes) -> (String, String, Vec<Setting>) {
        let say = |cause: &str, fix: &str, options: &[Setting]| (cause.into(), fix.into(), options.into());
        match self {
            Self::Library(error) => {
                let error = error.clone().in_axes(axes);
                let place = match error.place() {
                    Some(Place::Line(line)) => format!("line {line}: "),
                    Some(Place::LineAndColumn(line, column)) => format!("line {line}, column {column}: "),
                    _ => String::new(),
                };
                say(&(place + error.cause()), error.fix().unwrap_or_default(), error.options())
            }
            Self::BadRow(line, error) => {
                let error = error.clone().in_axes(axes);
                say(&format!("line {line}: {}", error.cause()), error.fix().unwrap_or_default(), &[])
            }
            Self::Game(error) => say(&error.wording(axes).0, &error.wording(axes).1, &[]),
            Self::BadValue(value) => say(value.rule(), "", &[]),
            Self::BadConfig { line, cause, fix } => {
                say(&format!("line {line}: {cause}"), fix.as_deref().unwrap_or_default(), &[])
            }
            Self::UnknownExtension => {
                let fix = format!("use one of {}, or name the format", EXTENSIONS.map(|(known, _)| known).join(", "));
                say("the extension does not say what to write", &fix, &[Setting::Format])
            }
            Self::NeedsTiles => say(
                "this needs a map of tiles, and the maze has walls between cells",
                "convert the maze to tiles first",
                &[],
            ),
            Self::BadSpeed(speed) => say(
                &format!("a speed of {speed} is out of range"),
                "give the tiles that it walks in a step, above 0 and up to 1; to stop an agent, hold it",
                &[],
            ),
            Self::SmoothingNeedsTiles => say(
                "smoothing needs a map of tiles",
                "convert the maze to tile text first, or list the turns",
                &[Setting::Waypoints],
            ),
            Self::SmoothingNeedsSquares => {
                say("smoothing needs square tiles, and these are hexagons", "list the turns", &[Setting::Waypoints])
            }
            Self::WiringNeedsTiles => say(
                "floors, joined edges and links need a map of tiles, and this maze has walls between cells",
                "convert the maze to tile text first",
                &[],
            ),
            Self::NeedsPlainSquares => say(
                "this screen cannot show hexagons, floors, fences, costs on steps, joined edges, one-way tiles or links",
                "use a map of plain squares, or solve this one to a picture",
                &[],
            ),
            Self::NeedsWholeCosts => say(
                "this counts in whole costs, and the map's are scaled",
                "make the file's own costs whole, and read it with no scale",
                &[Setting::Scale],
            ),
            Self::LinkCost => say(
                "a link's cost must come to a whole number from 0 to 4 billion",
                "change it, or scale the map's costs",
                &[Setting::Link, Setting::Scale],
            ),
            Self::WrongMap { given, wanted } => {
                let [given, wanted] = [given, wanted].map(|size| axes.size(size.width, size.height));
                let cause = format!("it is {given}, and the scenario is for a {wanted} map");
                say(&cause, "use the scenario's own map", &[Setting::Map])
            }
            Self::SharedEnd { end, at, lines: [first, second] } => {
                let cause = format!("lines {first} and {second}: two agents have the {end} {}", axes.position(*at));
                say(&cause, &format!("give each agent a {end} of its own"), &[])
            }
            Self::TooFewAgents { rows, wanted } => {
                let cause = format!("it has {}, and the plan needs {wanted}", counted(*rows, "row"));
                say(&cause, "give each agent a row with its start and its goal, or plan for fewer", &[Setting::Agents])
            }
            Self::NoSource => say("the field has no source", "mark a goal with G, or give a position", &[Setting::To]),
            Self::SourceCosts { costs, sources } => {
                let cause = format!("there are {} for {}", counted(*costs, "cost"), counted(*sources, "source"));
                say(&cause, "give one for each", &[Setting::SourceCosts])
            }
            Self::PursuersWithCosts => say(
                "pursuers cannot start with a cost",
                "leave out one of the two",
                &[Setting::SourceCosts, Setting::Flee],
            ),
            Self::ConeWithoutDirection => {
                say("a cone of so many degrees needs a direction", "give one", &[Setting::Facing])
            }
            Self::NoFloor => say("the map has no floor", "check which symbol is the wall", &[Setting::Wall]),
            Self::IndexOverflow => say("the indexes go past 2^64", "start from a lower index", &[Setting::StartIndex]),
            Self::PatrolTooLong(steps) => {
                say(&format!("a route of {steps} steps is too long to print"), "use fewer trips", &[Setting::Trips])
            }
            Self::TooManySubjects => say(
                "at most four algorithms can be shown at once",
                "give fewer, or ask only how they end",
                &[Setting::Algorithm],
            ),
            Self::GeneratorWithMaze => {
                say("a generator makes its own maze", "name a solver, or leave out the file", &[])
            }
            Self::EditNeedsSolver => {
                say("a maze cannot be edited while it is being made", "switch to solving it first", &[])
            }
            Self::TooLargeToWatch => say("it is too large to watch", "use at most four million tiles", &[]),
            Self::TooLongForGif => say(
                "the maze is too long for a picture",
                "use a smaller one: a side can have 65535 pixels, and a tile takes at least one",
                &[],
            ),
            Self::TooManyFrames(speed) => {
                let fix = format!("use {speed} steps a second or more, or leave the speed out");
                say("the run is too long for a GIF at this speed", &fix, &[Setting::Speed])
            }
            Self::UnsavedEdits => say("the edits are not saved", "save them, or let them go", &[]),
            Self::VisitsNeedPositions => say(
                "there is no list of positions",
                &format!("write each visit as {axes}, beginning with the start"),
                &[],
            ),
            Self::NothingToTrace => {
                say("this maze has no way from its start to its goal", "move an end, or open a wall", &[])
            }
            Self::NoVisitOrder => {
                say("auto stands for several solvers, so it has no order of visits", "name one, such as bfs", &[])
            }
        }
    }

    pub(crate) fn within(self, input: Input) -> Error {
        Error { cause: self, input: Some(input) }
    }
}

/// Says which input a result's error lies in.
pub(crate) trait Within<T> {
    fn within(self, input: Input) -> Result<T>;
}

impl<T, E: Into<Error>> Within<T> for std::result::Result<T, E> {
    fn within(self, input: Input) -> Result<T> {
        self.map_err(|error| error.into().cause.within(input))
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause, input: None }
    }
}

impl From<BadValue> for Error {
    fn from(value: BadValue) -> Self {
        Cause::BadValue(value).into()
    }
}

impl From<mazewright::Error> for Error {
    fn from(error: mazewright::Error) -> Self {
        Cause::Library(error).into()
    }
}

impl From<mazewright_game::Error> for Error {
    fn from(error: mazewright_game::Error) -> Self {
        match error {
            mazewright_game::Error::Library(error) => error.into(),
            error => Cause::Game(error).into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Axes::XY))?;
        self.fix(Axes::XY).map_or(Ok(()), |fix| write!(f, "; {fix}"))
    }
}

impl std::error::Error for Error {}
