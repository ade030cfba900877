//! Remarks that come with a result.

use std::fmt;

/// Something that the user should be told, though the request was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A solution was asked for, and there is none.
    NoSolution,
    /// The format has no place for the ends.
    EndsDropped,
    /// The index that was asked for answers by plain search, for this reason.
    PlainSearch(&'static str),
    /// A scenario's lengths are for other moves.
    LengthsNotCompared,
    /// A generator that walks at random has a long way to go.
    SlowWalk,
    /// A data set makes many mazes before its first.
    SlowStart,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution => f.write_str("the maze has no solution to draw"),
            Self::EndsDropped => f.write_str("a Moving AI map has no place for the start and the goal"),
            Self::SlowWalk => {
                f.write_str("a random walk can take minutes or hours to cover a maze this long; kruskal makes a similar one at once")
            }
            Self::SlowStart => f.write_str(
                "mazes this small can repeat, so all before the start index are made first; those of 17x17 cells start at once",
            ),
            Self::PlainSearch(reason) => write!(f, "falling back to plain search: {reason}"),
            Self::LengthsNotCompared => {
                f.write_str("a scenario's lengths are for 8-way moves that cut no corners, on the map as it is, so they are not compared")
            }
        }
    }
}
