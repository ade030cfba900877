//! A route that several agents share, cut into legs.
//!
//! They do not walk on its tiles, which would put them in single file. Each leg has a small flow field to its end, and an
//! agent goes on to the next leg's well before it gets there. So a group moves abreast, and its fields are made only
//! where someone is.

use crate::base::area::Area;
use crate::base::geometry::Point;
use crate::navigate::patch::LONGEST_SIDE;

/// The steps of a leg.
const LENGTH: usize = 16;
/// An agent that is this many steps from the end of a leg goes on to the next.
pub(super) const LOOK_AHEAD: usize = 10;
/// How far a field reaches to each side of its leg. An agent takes the narrowest that has room for it.
pub(super) const MARGINS: [u32; 3] = [3, 8, (LONGEST_SIDE - 1 - (LENGTH + LOOK_AHEAD) as u32) / 2];
pub(super) const NO_WINDOW: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Lane {
    pub(super) kind: u32,
    /// From its start to its end.
    pub(super) tiles: Vec<Point>,
    pub(super) legs: Vec<Leg>,
    pub(super) is_followed: bool,
}

#[derive(Clone)]
pub(super) struct Leg {
    /// Places among the lane's tiles. The first is in the leg before, so that their fields overlap.
    pub(super) first: usize,
    pub(super) last: usize,
    /// The least area that holds those tiles.
    pub(super) core: Area,
    /// Whether the move after it is a link, or crosses a joined edge.
    pub(super) ends_in_jump: bool,
    /// For each margin.
    pub(super) windows: [u32; MARGINS.len()],
}

impl Lane {
    /// `is_link` says whether a link is taken from the tile in a place.
    pub(super) fn new(kind: u32, tiles: Vec<Point>, is_link: impl Fn(usize) -> bool) -> Self {
        let (mut legs, mut stretch, mut since) = (Vec::new(), 0, 0);
        for (last, &at) in tiles.iter().enumerate() {
            let next = tiles.get(last + 1);
            let ends_in_jump = next.is_some_and(|&next| Area::at(at).moves_from(next) > 1 || is_link(last));
            if ends_in_jump || next.is_none() || last - since == LENGTH {
                let first = since.saturating_sub(LOOK_AHEAD).max(stretch);
                let core = tiles[first..last].iter().fold(Area::at(at), |core, &at| core.with(at));
                legs.push(Leg { first, last, core, ends_in_jump, windows: [NO_WINDOW; MARGINS.len()] });
                since = last + usize::from(ends_in_jump);
                stretch = if ends_in_jump { since } else { stretch };
            }
        }
        Self { kind, tiles, legs, is_followed: true }
    }

    pub(super) fn end(&self) -> Point {
        self.tiles[self.tiles.len() - 1]
    }

    /// The steps that are left from the start of a leg.
    pub(super) fn steps_from(&self, leg: u32) -> usize {
        self.tiles.len() - self.legs[leg as usize].first
    }
}
