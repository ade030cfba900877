//! The crate's one error type.

use std::fmt;

use mazewright::{Axes, Place, Point};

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
/// assert_eq!(error.options(), [mazewright::Setting::UnitSize.into()]);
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
    /// A route through cells cannot be smoothed.
    SmoothingNeedsTiles,
    /// A maze of cells was asked what only tiles can answer.
    NeedsTiles,
    /// A route on hexagons cannot be smoothed.
    SmoothingNeedsSquares,
    /// A maze of cells cannot have joined edges or links.
    WiringNeedsTiles,
    /// A screen cannot show hexagons, joined edges, one-way tiles or links.
    NeedsPlainSquares,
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

/// An option that an error tells its reader to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// One that the library knows.
    Library(mazewright::Setting),
    /// The number of agents in a plan.
    Agents,
    /// The map of a batch.
    Map,
    /// The way that a view faces.
    Facing,
    /// Whether a field leads away.
    Flee,
    /// What a field's sources start with.
    SourceCosts,
    /// The steps that a lesson plays in a second.
    Speed,
    /// The first index of a data set.
    StartIndex,
    /// The round trips of a patrol.
    Trips,
    /// The listing of a route's turns.
    Waypoints,
}

impl Setting {
    /// Its name in lower case, with hyphens between the words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Library(setting) => setting.name(),
            Self::Agents => "agents",
            Self::Map => "map",
            Self::Facing => "facing",
            Self::Flee => "flee",
            Self::SourceCosts => "source-costs",
            Self::Speed => "speed",
            Self::StartIndex => "start-index",
            Self::Trips => "trips",
            Self::Waypoints => "waypoints",
        }
    }
}

impl From<mazewright::Setting> for Setting {
    fn from(setting: mazewright::Setting) -> Self {
        Self::Library(setting)
    }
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
        let mut fix = self.fix(Axes::XY);
        let keys: Vec<String> = self.options().iter().map(|option| option.name().replace('-', "_")).collect();
        if let Some(fix) = fix.as_mut().filter(|_| !keys.is_empty()) {
            *fix = format!("{fix} ({})", keys.join(", "));
        }
        Cause::BadConfig { line, cause: self.describe(Axes::XY), fix }.into()
    }

    /// What is wrong, as a phrase with no full stop. It begins with the line, if it is about one.
    pub fn describe(&self, axes: Axes) -> String {
        match &self.cause {
            Cause::Library(error) => {
                let error = error.clone().in_axes(axes);
                match error.place() {
                    Some(Place::Line(line)) => format!("line {line}: {}", error.cause()),
                    Some(Place::LineAndColumn(line, column)) => {
                        format!("line {line}, column {column}: {}", error.cause())
                    }
                    _ => error.cause().into(),
                }
            }
            Cause::Game(error) => error.describe(axes),
            Cause::BadValue(value) => value.rule().into(),
            Cause::BadConfig { line, cause, .. } => format!("line {line}: {cause}"),
            Cause::UnknownExtension => "the extension does not say what to write".into(),
            Cause::NeedsTiles => "this needs a map of tiles, and the maze has walls between cells".into(),
            Cause::SmoothingNeedsTiles => "smoothing needs a map of tiles".into(),
            Cause::SmoothingNeedsSquares => "smoothing needs square tiles, and these are hexagons".into(),
            Cause::WiringNeedsTiles => {
                "joined edges and links need a map of tiles, and this maze has walls between cells".into()
            }
            Cause::NeedsPlainSquares => "this screen cannot show hexagons, joined edges, one-way tiles or links".into(),
            Cause::WrongMap { given, wanted } => {
                let given = axes.size(given.width, given.height);
                format!("it is {given}, and the scenario is for a {} map", axes.size(wanted.width, wanted.height))
            }
            Cause::BadRow(line, error) => format!("line {line}: {}", error.clone().in_axes(axes).cause()),
            Cause::SharedEnd { end, at, lines: [first, second] } => {
                format!("lines {first} and {second}: two agents have the {end} {}", axes.position(*at))
            }
            Cause::TooFewAgents { rows, wanted } => {
                format!("it has {}, and the plan needs {wanted}", counted(*rows, "row"))
            }
            Cause::NoSource => "the field has no source".into(),
            Cause::SourceCosts { costs, sources } => {
                format!("there are {} for {}", counted(*costs, "cost"), counted(*sources, "source"))
            }
            Cause::PursuersWithCosts => "pursuers cannot start with a cost".into(),
            Cause::ConeWithoutDirection => "a cone of so many degrees needs a direction".into(),
            Cause::NoFloor => "the map has no floor".into(),
            Cause::IndexOverflow => "the indexes go past 2^64".into(),
            Cause::PatrolTooLong(steps) => format!("a route of {steps} steps is too long to print"),
            Cause::TooManySubjects => "at most four algorithms can be shown at once".into(),
            Cause::GeneratorWithMaze => "a generator makes its own maze".into(),
            Cause::EditNeedsSolver => "a maze cannot be edited while it is being made".into(),
            Cause::TooLargeToWatch => "it is too large to watch".into(),
            Cause::TooLongForGif => "the maze is too long for a picture".into(),
            Cause::TooManyFrames(_) => "the run is too long for a GIF at this speed".into(),
            Cause::UnsavedEdits => "the edits are not saved".into(),
            Cause::VisitsNeedPositions => "there is no list of positions".into(),
            Cause::NothingToTrace => "this maze has no way from its start to its goal".into(),
            Cause::NoVisitOrder => "auto stands for several solvers, so it has no order of visits".into(),
        }
    }

    /// What to do about it. It names no option: those are the [`options`](Self::options).
    pub fn fix(&self, axes: Axes) -> Option<String> {
        Some(match &self.cause {
            Cause::Library(error) | Cause::BadRow(_, error) => error.clone().in_axes(axes).fix()?.into(),
            Cause::Game(error) => error.fix(axes)?,
            Cause::BadValue(_) => return None,
            Cause::BadConfig { fix, .. } => fix.clone()?,
            Cause::UnknownExtension => {
                format!("use one of {}, or name the format", EXTENSIONS.map(|(known, _)| known).join(", "))
            }
            Cause::SmoothingNeedsTiles => "convert the maze to tile text first, or list the turns".into(),
            Cause::NeedsTiles => "convert the maze to tiles first".into(),
            Cause::SmoothingNeedsSquares => "list the turns".into(),
            Cause::WiringNeedsTiles => "convert the maze to tile text first".into(),
            Cause::NeedsPlainSquares => "use a map of plain squares, or solve this one to a picture".into(),
            Cause::WrongMap { .. } => "use the scenario's own map".into(),
            Cause::SharedEnd { end, .. } => format!("give each agent a {end} of its own"),
            Cause::TooFewAgents { .. } => "give each agent a row with its start and its goal, or plan for fewer".into(),
            Cause::NoSource => "mark a goal with G, or give a position".into(),
            Cause::SourceCosts { .. } => "give one for each".into(),
            Cause::PursuersWithCosts => "leave out one of the two".into(),
            Cause::ConeWithoutDirection => "give one".into(),
            Cause::NoFloor => "check which symbol is the wall".into(),
            Cause::IndexOverflow => "start from a lower index".into(),
            Cause::PatrolTooLong(_) => "use fewer trips".into(),
            Cause::TooManySubjects => "give fewer, or ask only how they end".into(),
            Cause::GeneratorWithMaze => "name a solver, or leave out the file".into(),
            Cause::EditNeedsSolver => "switch to solving it first".into(),
            Cause::TooLargeToWatch => "use at most four million tiles".into(),
            Cause::TooLongForGif => {
                "use a smaller one: a side can have 65535 pixels, and a tile takes at least one".into()
            }
            Cause::TooManyFrames(speed) => format!("use {speed} steps a second or more, or leave the speed out"),
            Cause::UnsavedEdits => "save them, or let them go".into(),
            Cause::VisitsNeedPositions => format!("write each visit as {axes}, beginning with the start"),
            Cause::NothingToTrace => "move an end, or open a wall".into(),
            Cause::NoVisitOrder => "name one, such as bfs".into(),
        })
    }

    /// The options that the [`fix`](Self::fix) refers to.
    pub fn options(&self) -> Vec<Setting> {
        use mazewright::Setting::{Algorithm, Format, To, Wall};
        match &self.cause {
            Cause::Library(error) => error.options().iter().copied().map(Setting::from).collect(),
            Cause::UnknownExtension => vec![Format.into()],
            Cause::SmoothingNeedsTiles | Cause::SmoothingNeedsSquares => vec![Setting::Waypoints],
            Cause::TooManySubjects => vec![Algorithm.into()],
            Cause::WrongMap { .. } => vec![Setting::Map],
            Cause::TooFewAgents { .. } => vec![Setting::Agents],
            Cause::TooManyFrames(_) => vec![Setting::Speed],
            Cause::NoSource => vec![To.into()],
            Cause::SourceCosts { .. } => vec![Setting::SourceCosts],
            Cause::PursuersWithCosts => vec![Setting::SourceCosts, Setting::Flee],
            Cause::ConeWithoutDirection => vec![Setting::Facing],
            Cause::NoFloor => vec![Wall.into()],
            Cause::IndexOverflow => vec![Setting::StartIndex],
            Cause::PatrolTooLong(_) => vec![Setting::Trips],
            Cause::Game(_)
            | Cause::BadValue(_)
            | Cause::BadConfig { .. }
            | Cause::BadRow(..)
            | Cause::SharedEnd { .. }
            | Cause::NeedsTiles
            | Cause::WiringNeedsTiles
            | Cause::NeedsPlainSquares
            | Cause::GeneratorWithMaze
            | Cause::EditNeedsSolver
            | Cause::TooLargeToWatch
            | Cause::UnsavedEdits
            | Cause::NoVisitOrder
            | Cause::NothingToTrace
            | Cause::VisitsNeedPositions
            | Cause::TooLongForGif => Vec::new(),
        }
    }
}

impl Cause {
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
