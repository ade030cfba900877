//! The settings that an error can tell its reader to change.

use std::fmt;

/// Something that the caller chose, and may have to choose differently. See [`Error::options`](crate::Error::options).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The solver or the generator.
    Algorithm,
    /// The share of dead ends that are opened.
    Braid,
    /// The size of a cell in a picture.
    CellPixels,
    /// What a symbol costs.
    Cost,
    /// The number of mazes.
    Count,
    /// A puzzle's level, or a booklet's levels.
    Difficulty,
    /// The symbols that are floor.
    Floor,
    /// A booklet's font.
    Font,
    /// The format to write.
    Format,
    /// The start.
    From,
    /// A blocking layer of an editor's map.
    Layer,
    /// The outline that a maze fills.
    Mask,
    /// The rule of movement.
    Moves,
    /// The order in which directions are tried.
    Order,
    /// A blocking property of a Tiled map.
    Property,
    /// The shape of the cells.
    Shape,
    /// The width and the height.
    Size,
    /// The number of threads.
    Threads,
    /// The blocking tiles of a Tiled map.
    TileIds,
    /// A goal.
    To,
    /// The size of the unit that moves.
    UnitSize,
    /// The symbols that are walls.
    Wall,
    /// Whether arrows are one-way tiles.
    Arrows,
    /// The tiles to avoid.
    Avoid,
    /// A link.
    Link,
    /// The sizes of a dungeon's rooms.
    RoomSize,
    /// The edges that are joined.
    Wrap,
    /// A level of an LDtk project.
    Level,
    /// The number of answers on a booklet's page.
    AnswersPerPage,
    /// The paper that is trimmed off a booklet.
    Bleed,
    /// Where a generator puts the start and the goal.
    Ends,
    /// A booklet's inner margin.
    Gutter,
    /// A booklet's outer margins.
    Margin,
    /// The size of a booklet's pages.
    Paper,
    /// The number of puzzles on a booklet's page.
    PerPage,
    /// How a maze is drawn.
    Style,
    /// The share of crossings.
    Weave,
    /// The answer to a doubt about a file.
    Assume,
}

impl Setting {
    /// The name of its command-line flag, without the dashes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Algorithm => "algorithm",
            Self::Braid => "braid",
            Self::CellPixels => "cell-pixels",
            Self::Cost => "cost",
            Self::Count => "count",
            Self::Difficulty => "difficulty",
            Self::Floor => "floor",
            Self::Font => "font",
            Self::Format => "format",
            Self::From => "from",
            Self::Layer => "layer",
            Self::Mask => "mask",
            Self::Moves => "moves",
            Self::Order => "order",
            Self::Property => "property",
            Self::Shape => "shape",
            Self::Size => "size",
            Self::Threads => "threads",
            Self::TileIds => "tile-ids",
            Self::To => "to",
            Self::UnitSize => "unit-size",
            Self::Wall => "wall",
            Self::Arrows => "arrows",
            Self::Avoid => "avoid",
            Self::Link => "link",
            Self::RoomSize => "room-size",
            Self::Wrap => "wrap",
            Self::Level => "level",
            Self::AnswersPerPage => "answers-per-page",
            Self::Bleed => "bleed",
            Self::Ends => "ends",
            Self::Gutter => "gutter",
            Self::Margin => "margin",
            Self::Paper => "paper",
            Self::PerPage => "per-page",
            Self::Style => "style",
            Self::Weave => "weave",
            Self::Assume => "assume",
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The settings that an error names.
pub(crate) type Settings = &'static [Setting];
