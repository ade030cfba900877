//! The settings that an error can tell its reader to change.

use super::listed::listed_enum;

listed_enum! {
    /// Something that the caller chose, and may have to choose differently. See [`Error::options`](crate::Error::options).
    ///
    /// Its name is that of its command-line flag, without the dashes.
    pub enum Setting: "setting" {
        /// The solver or the generator.
        Algorithm = "algorithm",
        /// The share of dead ends that are opened.
        Braid = "braid",
        /// The size of a cell in a picture.
        CellPixels = "cell-pixels",
        /// What a symbol costs.
        Cost = "cost",
        /// The number of mazes.
        Count = "count",
        /// A puzzle's level, or a booklet's levels.
        Difficulty = "difficulty",
        /// The symbols that are floor.
        Floor = "floor",
        /// A booklet's font.
        Font = "font",
        /// The format to write.
        Format = "format",
        /// The start.
        From = "from",
        /// A blocking layer of an editor's map.
        Layer = "layer",
        /// The outline that a maze fills.
        Mask = "mask",
        /// The rule of movement.
        Moves = "moves",
        /// The order in which directions are tried.
        Order = "order",
        /// A blocking property of a Tiled map.
        Property = "property",
        /// The shape of the cells.
        Shape = "shape",
        /// The width and the height.
        Size = "size",
        /// The number of threads.
        Threads = "threads",
        /// The blocking tiles of a Tiled map.
        TileIds = "tile-ids",
        /// A goal.
        To = "to",
        /// The size of the unit that moves.
        UnitSize = "unit-size",
        /// The symbols that are walls.
        Wall = "wall",
        /// Whether arrows are one-way tiles.
        Arrows = "arrows",
        /// The tiles to avoid.
        Avoid = "avoid",
        /// A link.
        Link = "link",
        /// The sizes of a dungeon's rooms.
        RoomSize = "room-size",
        /// The edges that are joined.
        Wrap = "wrap",
        /// A level of an LDtk project.
        Level = "level",
        /// The part of a picture that is read.
        Crop = "crop",
        /// A line that adds a wall to a picture, or removes one.
        Stroke = "stroke",
        /// The number of answers on a booklet's page.
        AnswersPerPage = "answers-per-page",
        /// The paper that is trimmed off a booklet.
        Bleed = "bleed",
        /// Where a generator puts the start and the goal.
        Ends = "ends",
        /// A booklet's inner margin.
        Gutter = "gutter",
        /// A booklet's outer margins.
        Margin = "margin",
        /// The size of a booklet's pages.
        Paper = "paper",
        /// The number of puzzles on a booklet's page.
        PerPage = "per-page",
        /// How a maze is drawn.
        Style = "style",
        /// The share of crossings.
        Weave = "weave",
        /// The answer to a doubt about a file.
        Assume = "assume",
        /// The price of a diagonal step.
        Diagonal = "diagonal",
        /// The number of floors.
        Floors = "floors",
        /// The factor that makes a file's costs whole.
        Scale = "scale",
        /// The number of agents in a plan.
        Agents = "agents",
        /// The map of a batch.
        Map = "map",
        /// The way that a view faces.
        Facing = "facing",
        /// Whether a field leads away.
        Flee = "flee",
        /// What a field's sources start with.
        SourceCosts = "source-costs",
        /// The steps that a lesson plays in a second.
        Speed = "speed",
        /// The first index of a data set.
        StartIndex = "start-index",
        /// The round trips of a patrol.
        Trips = "trips",
        /// The listing of a route's turns.
        Waypoints = "waypoints",
    }
}

/// The settings that an error names.
pub(crate) type Settings = &'static [Setting];
