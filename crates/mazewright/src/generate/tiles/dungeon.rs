//! Dungeons: one room in each sector of a coarse lattice, joined by corridors along a braided maze of the sectors.

use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::rng::Random;
use crate::generate::{Algorithm, Generator};
use crate::map::grid::Grid;

/// The least width and height of a sector, in tiles, where the level has room for them.
const SECTOR: (u32, u32) = (10, 8);
const LOOPS: f64 = 0.6;

/// The strip where corridors jog, and a wall on each side of it.
const ROCK_BETWEEN_ROOMS: u32 = 3;

/// A room of a dungeon. See [`Generator::generate_with_rooms`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its floor.
    pub area: Area,
    /// The open tiles in the wall round it. Close them, and the room is sealed.
    pub doorways: Vec<Point>,
}

impl Room {
    pub(crate) fn on(grid: &Grid, area: Area) -> Self {
        let wall = |side: Direction| {
            let (first, last) = (area.top_left(), area.bottom_right());
            let edge = match side {
                Direction::North => Area::new(first, (last.x, first.y)),
                Direction::East => Area::new((last.x, first.y), last),
                Direction::South => Area::new((first.x, last.y), last),
                _ => Area::new(first, (first.x, last.y)),
            };
            edge.points().map(move |at| at.step(side))
        };
        Self { area, doorways: Direction::STRAIGHT.into_iter().flat_map(wall).filter(|&at| grid.is_open(at)).collect() }
    }
}

/// The least and the greatest length of a room's side.
pub(crate) type RoomSize = (u32, u32);

/// Both sides must be at least 3, and leave space for the least room.
pub(crate) fn dig(
    (width, height): (u32, u32),
    room_size: Option<RoomSize>,
    rooms: &mut Vec<Area>,
    rng: &mut Random,
    observer: Observer<'_>,
) -> Result<Grid> {
    let pitch = room_size.map(|(_, greatest)| greatest.saturating_add(ROCK_BETWEEN_ROOMS));
    let columns = ((width - 1) / pitch.unwrap_or(SECTOR.0)).max(1);
    let rows = ((height - 1) / pitch.unwrap_or(SECTOR.1)).max(1);
    let plan = Generator::new(Algorithm::Backtracker, columns, rows).seed(rng.bits()).braid(LOOPS).generate()?;
    Grid::from_bits(width, height, |layout, open| {
        let mut dig_between = |from: Point, to: Point| {
            for at in Area::new(from, to).points() {
                if !open.get(layout.slot(at)) {
                    open.set(layout.slot(at));
                    observer.note(|| Event::Open(at));
                }
            }
        };
        for sector in Point::all(columns, rows) {
            let (left, right) = span(sector.x, columns, width, room_size, rng);
            let (top, bottom) = span(sector.y, rows, height, room_size, rng);
            let room = Area::new((left, top), (right, bottom));
            dig_between(room.top_left(), room.bottom_right());
            rooms.push(room);
            let hub = room.centre();
            let earlier = plan.maze().into_iter().flat_map(|maze| maze.passages(sector));
            for (_, other) in earlier.filter(|&(_, other)| other.x < sector.x || other.y < sector.y) {
                // The corridor jogs in the strip of rock between the two sectors.
                let far = rooms[(other.y * columns + other.x) as usize].centre();
                let (jog_x, jog_y) = (border(sector.x, columns, width), border(sector.y, rows, height));
                let jog =
                    |end: Point| if other.y == sector.y { Point::new(jog_x, end.y) } else { Point::new(end.x, jog_y) };
                dig_between(hub, jog(hub));
                dig_between(jog(hub), jog(far));
                dig_between(jog(far), far);
            }
        }
    })
}

/// The strip of rock before sector `index` of `count`, along a side of so many tiles.
fn border(index: u32, count: u32, tiles: u32) -> u32 {
    (u64::from(index) * u64::from(tiles - 1) / u64::from(count)) as u32
}

/// The first and last tile of a room along one side. It keeps clear of the strips where corridors jog.
fn span(index: u32, count: u32, tiles: u32, room_size: Option<RoomSize>, rng: &mut Random) -> (u32, u32) {
    let first = border(index, count, tiles) + 1 + u32::from(index > 0);
    let space = border(index + 1, count, tiles) - u32::from(index + 1 < count) - first;
    let (least, greatest) = room_size.unwrap_or((space.div_ceil(2), space));
    let length = least + rng.below(greatest.min(space) - least + 1);
    let start = first + rng.below(space - length + 1);
    (start, start + length - 1)
}
