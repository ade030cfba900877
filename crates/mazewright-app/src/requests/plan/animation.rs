//! A plan as an animated GIF.

use std::collections::HashMap;
use std::io::Write;

use mazewright::{Level, Moves, Point, Stagger};

use super::Report;
use crate::error::Result;
use crate::film::Film;
use crate::values::Size;

const MOST_FRAMES: usize = 600;
/// In hundredths of a second.
const DELAY: u16 = 12;
/// Colours of the terminal's palette. An agent is dark once it is on its goal, and its goal is pale until then.
const WALL: u8 = 247;
const FLOOR: u8 = 231;
const AGENTS: [[u8; 3]; 6] =
    [[196, 88, 224], [33, 19, 153], [208, 130, 223], [40, 22, 194], [201, 90, 225], [44, 30, 195]];

impl Report {
    /// Writes the agents' moves on the level that they were planned for. Needs the `pictures` feature.
    ///
    /// # Errors
    /// If its cells are not square, a side is too long for a GIF, or writing fails.
    pub fn write_gif(&self, level: &Level, out: impl Write) -> Result<()> {
        // The plan holds in every reading of the map.
        let grid = level.clone().likeliest().to_grid()?;
        // Hexagons are drawn as bricks, of two by two dots.
        let stagger = if let Moves::Hex(stagger) = self.moves { Some(stagger) } else { None };
        let size = |tiles: u32| if stagger.is_some() { 2 * tiles + 1 } else { tiles };
        let mut film = Film::new(out, Size::new(size(grid.width()), size(grid.height())))?;
        let frames = self.makespan.unwrap_or(0).min(MOST_FRAMES).min(film.most_frames());
        for frame in 0..=frames {
            let colours = self.colours(level, self.makespan.unwrap_or(0) * frame / frames.max(1));
            film.add((frame < frames).then_some(DELAY), |dot| {
                let at = stagger.map_or(dot, |stagger| brick_under(dot, stagger));
                if grid.is_open(at) { colours.get(&at).copied().unwrap_or(FLOOR) } else { WALL }
            })?;
        }
        film.finish()
    }

    fn colours(&self, level: &Level, tick: usize) -> HashMap<Point, u8> {
        let agents = self.plan.iter().flat_map(|plan| plan.positions(tick).zip(plan.positions(usize::MAX)));
        let mut colours = HashMap::new();
        for ((at, goal), [moving, arrived, wanted]) in agents.zip(AGENTS.into_iter().cycle()) {
            colours.entry(level.tile(goal)).or_insert(wanted);
            colours.insert(level.tile(at), if at == goal { arrived } else { moving });
        }
        colours
    }
}

fn brick_under(dot: Point, stagger: Stagger) -> Point {
    let shifted =
        |place: u32, line: u32, shifts_even: bool| place.wrapping_sub((line / 2 + u32::from(shifts_even)) % 2) / 2;
    match stagger {
        Stagger::OddRows | Stagger::EvenRows => {
            Point::new(shifted(dot.x, dot.y, stagger == Stagger::EvenRows), dot.y / 2)
        }
        _ => Point::new(dot.x / 2, shifted(dot.y, dot.x, stagger == Stagger::EvenColumns)),
    }
}
