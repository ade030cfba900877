//! What a tile of a lesson shows.

/// What a tile of a lesson shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A wall.
    Wall,
    /// Floor that the algorithm has not touched.
    Floor,
    /// Such floor, that costs so much.
    Terrain(u8),
    /// On the route to where the algorithm is, or on the one that it found.
    Route,
    /// Expanded or entered.
    Visited,
    /// Reached, and waiting its turn.
    Frontier,
    /// Passed over by jump point search.
    Scanned,
    /// A dead end that has been filled in.
    Filled,
    /// Where the algorithm is.
    Walker,
    /// The start.
    Start,
    /// A goal.
    Goal,
}

impl Look {
    /// The looks that a legend explains, with their labels.
    pub const LEGEND: [(Self, &str); 6] = [
        (Self::Walker, "here"),
        (Self::Route, "route"),
        (Self::Frontier, "frontier"),
        (Self::Visited, "visited"),
        (Self::Start, "start"),
        (Self::Goal, "goal"),
    ];

    /// The tile's colour in the 256-colour palette of terminals, so that a GIF looks like the screen.
    ///
    /// Blue and amber carry the meaning.
    pub fn colour(self) -> u8 {
        match self {
            Self::Wall => 60,
            Self::Floor => 235,
            Self::Terrain(_) => 58,
            Self::Route => 214,
            Self::Visited => 24,
            Self::Frontier => 117,
            Self::Scanned | Self::Filled => 238,
            Self::Walker => 231,
            Self::Start => 86,
            Self::Goal => 219,
        }
    }
}
