//! A plain Dijkstra that shares no code with the library, and the random maps that it judges.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use mazewright::{
    Algorithm, Corners, Cost, Generator, Grid, Level, Moves, OutputFormat, Point, Random, Reader, Writer,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) const ALL_MOVES: [Moves; 4] =
    [Moves::Four, Moves::Eight(Corners::Never), Moves::Eight(Corners::One), Moves::Eight(Corners::Always)];

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() }
}

/// Costs in whole numbers, with √2 to nine places.
pub(crate) const STRAIGHT: u64 = 1_000_000_000;
pub(crate) const DIAGONAL: u64 = 1_414_213_562;

pub(crate) fn key(cost: Cost) -> u64 {
    let hundredths = ((cost.to_f64() - Cost::new(cost.straight(), cost.diagonal()).to_f64()) * 100.0).round() as u64;
    cost.straight() * STRAIGHT + cost.diagonal() * DIAGONAL + hundredths * (STRAIGHT / 100)
}

/// The length of a walk with nothing in the way.
pub(crate) fn open_walk(from: Point, to: Point, moves: Moves) -> u64 {
    let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    key(if moves == Moves::Four { Cost::new(dx + dy, 0) } else { Cost::new(dx.abs_diff(dy), dx.min(dy)) })
}

/// A grid with its rules.
#[derive(Clone)]
pub(crate) struct Walker<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) moves: Moves,
    pub(crate) size: u32,
    /// The rows of the map as Moving AI text, where `W` is water.
    rows: Vec<Vec<u8>>,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(grid: &'a Grid, moves: Moves) -> Self {
        let mut plain = grid.clone();
        grid.open_tiles().for_each(|at| plain.set_cost(at, 1).unwrap());
        let text = text_of(&Level::from(plain).with_moves(Moves::Eight(Corners::Never)), OutputFormat::MovingAi);
        Self { grid, moves, size: 1, rows: text.lines().skip(4).map(Vec::from).collect() }
    }

    pub(crate) fn sized(self, size: u32) -> Self {
        Self { size, ..self }
    }

    fn is_wet(&self, x: i64, y: i64) -> bool {
        let (x, y, size) = (x as usize, y as usize, self.size as usize);
        self.rows[y..y + size].iter().any(|row| row[x..x + size].contains(&b'W'))
    }

    pub(crate) fn fits(&self, x: i64, y: i64) -> bool {
        let covered = (0..self.size).flat_map(|dx| (0..self.size).map(move |dy| (x as u32 + dx, y as u32 + dy)));
        x >= 0 && y >= 0 && covered.clone().all(|at| self.grid.is_open(at))
    }

    pub(crate) fn steps(&self, from: Point) -> Vec<(Point, u64)> {
        let (x, y) = (i64::from(from.x), i64::from(from.y));
        // To a walker on land, water is a wall.
        let is_afloat = self.fits(x, y) && self.is_wet(x, y);
        let is_free = |x, y| self.fits(x, y) && (is_afloat || !self.is_wet(x, y));
        let mut steps = Vec::new();
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let blocked_sides = u8::from(!is_free(x + dx, y)) + u8::from(!is_free(x, y + dy));
            let allowed = match self.moves {
                _ if dx == 0 || dy == 0 => true,
                Moves::Eight(Corners::Never) => blocked_sides == 0,
                Moves::Eight(Corners::One) => blocked_sides <= 1,
                Moves::Eight(_) => true,
                _ => false,
            };
            if allowed && is_free(x + dx, y + dy) {
                let to = Point::new((x + dx) as u32, (y + dy) as u32);
                let length = if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                steps.push((to, length * u64::from(self.grid.cost(to).unwrap())));
            }
        }
        steps
    }

    pub(crate) fn dijkstra(&self, start: Point) -> BTreeMap<Point, u64> {
        let (mut done, mut queue) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, start))]));
        while let Some(Reverse((cost, at))) = queue.pop() {
            if done.contains_key(&at) {
                continue;
            }
            done.insert(at, cost);
            queue.extend(self.steps(at).into_iter().map(|(to, step)| Reverse((cost + step, to))));
        }
        done
    }

    /// The cost of a walk. Panics at an illegal step.
    pub(crate) fn walk(&self, points: &[Point]) -> u64 {
        let step_cost = |step: &[Point]| {
            let found = self.steps(step[0]).into_iter().find(|&(to, _)| to == step[1]);
            found.unwrap_or_else(|| panic!("illegal step from {} to {}", step[0], step[1])).1
        };
        points.windows(2).map(step_cost).sum()
    }
}

/// Noise, blocks or a maze, at sizes on both sides of the word boundaries, and now and then with lakes. It has at
/// least one open tile.
pub(crate) fn grids() -> impl Strategy<Value = Grid> {
    let sizes = prop_oneof![
    9 => (1..14_u32, 1..14_u32),
    3 => (54..67_u32, 1..14_u32),
    3 => (112..131_u32, 1..14_u32),
    2 => (40..70_u32, 30..70_u32),
    ];
    grids_of(sizes)
}

pub(crate) fn grids_of(sizes: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = Grid> {
    (sizes, any::<bool>(), 0..7_u32, any::<u64>()).prop_map(|((long, short), is_tall, kind, seed)| {
        let (width, height) = if is_tall { (short, long) } else { (long, short) };
        let mut rng = Random::new(seed, 0);
        let mut grid = match kind {
            0 | 1 => {
                let maze = Generator::new(Algorithm::GrowingTree, width.div_ceil(2), height.div_ceil(2));
                maze.seed(seed).braid(f64::from(kind) * 0.6).generate().unwrap().to_grid().unwrap()
            }
            2 => {
                let blocks: Vec<_> =
                    (0..6).map(|_| (rng.below(width), rng.below(height), rng.below(9), rng.below(9))).collect();
                let is_in = |at: Point, &(x, y, wide, high): &_| {
                    (x..=x + wide).contains(&at.x) && (y..=y + high).contains(&at.y)
                };
                Grid::from_fn(width, height, |at| !blocks.iter().any(|block| is_in(at, block))).unwrap()
            }
            _ => Grid::from_fn(width, height, |_| rng.below(100) >= [2, 12, 25, 40][kind as usize - 3]).unwrap(),
        };
        if grid.open_tiles().next().is_none() {
            grid.set_open((0, 0), true).unwrap();
        }
        if rng.below(4) == 0 { with_lakes(&grid, &mut rng) } else { grid }
    })
}

/// The same walls, with water on a few patches of the floor.
fn with_lakes(grid: &Grid, rng: &mut Random) -> Grid {
    let widest = grid.width().max(grid.height()) / 4 + 1;
    let lakes: Vec<_> = (0..3).map(|_| (any_tile(grid, rng), rng.below(widest))).collect();
    let mut text = format!("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
    for y in 0..grid.height() {
        for x in 0..grid.width() {
            let is_wet = lakes.iter().any(|(middle, radius)| middle.x.abs_diff(x) + middle.y.abs_diff(y) <= *radius);
            text.push(match (grid.is_open((x, y)), is_wet) {
                (false, _) => '@',
                (true, false) => '.',
                (true, true) => 'W',
            });
        }
        text.push('\n');
    }
    text.parse::<Level>().unwrap().to_grid().unwrap()
}

pub(crate) fn any_moves() -> impl Strategy<Value = Moves> {
    prop::sample::select(ALL_MOVES.to_vec())
}

pub(crate) fn any_tile(grid: &Grid, rng: &mut Random) -> Point {
    Point::new(rng.below(grid.width()), rng.below(grid.height()))
}

pub(crate) fn open_tile(grid: &Grid, rng: &mut Random) -> Point {
    let open: Vec<Point> = grid.open_tiles().collect();
    open[rng.below(open.len() as u32) as usize]
}

pub(crate) fn add_terrain(grid: &mut Grid, rng: &mut Random) {
    for _ in 0..grid.width() * grid.height() / 2 {
        grid.set_cost(any_tile(grid, rng), [2, 3, 9, 255][rng.below(4) as usize]).unwrap();
    }
}

/// Flips a few tiles, and leaves at least one open.
pub(crate) fn edit(grid: &mut Grid, rng: &mut Random) {
    for _ in 0..=rng.below(6) {
        let at = any_tile(grid, rng);
        grid.set_open(at, !grid.is_open(at)).unwrap();
    }
    grid.set_open(any_tile(grid, rng), true).unwrap();
}

pub(crate) fn written(level: &Level, format: OutputFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(format).write(level, &mut bytes).unwrap();
    bytes
}

pub(crate) fn text_of(level: &Level, format: OutputFormat) -> String {
    String::from_utf8(written(level, format)).unwrap()
}

/// The steps between a level's own ends, or `None` if there is no route.
pub(crate) fn steps_of(level: &Level) -> Option<usize> {
    level.query().unwrap().solve(level).unwrap().route().map(|route| route.steps())
}

/// A level drawn on one line, with `/` between its rows and digits for costs.
pub(crate) fn level(rows: &str) -> Level {
    Reader::new().digit_costs(true).read(rows.replace('/', "\n").as_bytes()).unwrap().into_level()
}
