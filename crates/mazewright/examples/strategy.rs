//! A real-time strategy game in small: two armies are ordered across a river, while towers go up in their way.
//!
//! `cargo run --release --example strategy [FILM.gif]`

use std::error::Error;
use std::fs::File;

use mazewright::{Agent, Area, Corners, Crowd, Grid, Index, Moves, Point, Profile, Query, Searcher, Unit};

const MOVES: Moves = Moves::Eight(Corners::Never);
const WIDTH: u32 = 128;
const HEIGHT: u32 = 64;
const WATER: u8 = 1;
/// What one tick may spend on finding ways, in expansions.
const BUDGET: u64 = 100_000;
const CAMPS: [Point; 2] = [Point::new(14, 18), Point::new(112, 46)];

struct Soldier {
    agent: Agent,
    army: usize,
    size: u32,
}

/// Grass with patches of forest, and a river with two bridges.
fn landscape() -> mazewright::Result<Grid> {
    let mut grid = Grid::new(WIDTH, HEIGHT)?;
    for at in Area::new((0, 0), (WIDTH - 1, HEIGHT - 1)).points() {
        let (x, y) = (f64::from(at.x), f64::from(at.y));
        let is_bridge = (18..25).contains(&at.y) || (42..49).contains(&at.y);
        if (x - 64.0 - 5.0 * (y / 9.0).sin()).abs() < 3.0 && !is_bridge {
            grid.set_open(at, false)?;
            grid.set_kind(at, WATER)?;
        } else if (x / 7.0).sin() * (y / 5.0 + 1.0).cos() > 0.7 {
            grid.set_cost(at, 3)?;
        }
    }
    Ok(grid)
}

fn main() -> Result<(), Box<dyn Error>> {
    // Each kind has its unit, its size and its speed. A hovercraft can cross the river.
    let on_foot = Unit::new(MOVES);
    let hovercraft = Unit::new(MOVES).size(2).profile(Profile::new().through(WATER, 1));
    let kinds = [(on_foot.clone(), 1, 0.8), (hovercraft, 2, 1.0), (on_foot.size(3), 3, 0.6)];
    let mut index = Index::from(landscape()?);
    kinds.iter().try_for_each(|(unit, ..)| index.add_unit(unit))?;

    let (mut crowd, mut soldiers) = (Crowd::new(MOVES), Vec::new());
    for (army, camp) in CAMPS.into_iter().enumerate() {
        for (number, place) in Area::new((0, 0), (6, 7)).points().enumerate() {
            let (unit, size, speed) = &kinds[[0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2][number % 11]];
            let at = (camp.x - 10 + 3 * place.x, camp.y - 12 + 3 * place.y);
            let agent = crowd.add_as(&index, at, at, unit)?;
            crowd.set_speed(agent, *speed)?;
            soldiers.push(Soldier { agent, army, size: *size });
        }
    }
    for (army, goal) in [(0, (110, 16)), (1, (16, 46))] {
        let group: Vec<Agent> =
            soldiers.iter().filter(|soldier| soldier.army == army).map(|soldier| soldier.agent).collect();
        crowd.order(&index, &group, goal)?;
    }

    let mut film = std::env::args_os().nth(1).map(|path| Film::new(File::create(path)?)).transpose()?;
    let (mut searcher, mut tick) = (Searcher::new(), 0);
    let towers =
        [(10, Area::new((82, 38), (87, 43))), (20, Area::new((66, 18), (68, 24))), (40, Area::new((58, 42), (60, 48)))];
    while !crowd.has_arrived() && crowd.stuck(500).next().is_none() {
        for (_, site) in towers.iter().filter(|(due, _)| *due == tick) {
            let tiles: Vec<Point> = site.points().collect();
            if searcher.would_block(&index, &tiles, Query::new(CAMPS[0], CAMPS[1]).unit(&kinds[2].0))? {
                println!("Tick {tick}: a tower at {} would cut the camps apart, so it is refused.", site.top_left());
            } else {
                tiles.iter().try_for_each(|&at| index.grid_mut().set_open(at, false))?;
                println!("Tick {tick}: a tower goes up at {}.", site.top_left());
            }
        }
        crowd.step_within(&index, BUDGET)?;
        if let Some(film) = film.as_mut().filter(|_| tick % 3 == 0) {
            film.shoot(index.grid(), &crowd, &soldiers)?;
        }
        tick += 1;
    }
    let arrived = soldiers.iter().filter(|soldier| crowd.is_at_goal(soldier.agent)).count();
    println!("After {tick} ticks, {arrived} of {} units have gathered round their goals.", soldiers.len());
    Ok(())
}

/// An animated GIF, each of whose frames holds only the pixels that have changed.
struct Film {
    encoder: gif::Encoder<File>,
    shown: Vec<u8>,
}

impl Film {
    const PIXELS: u32 = 5;
    /// Grass, forest, water, a tower, the two armies, and what is left as it was.
    const COLOURS: [[u8; 3]; 7] =
        [[226, 236, 206], [160, 196, 140], [140, 190, 230], [50, 50, 60], [210, 50, 50], [40, 70, 190], [0, 0, 0]];

    fn new(file: File) -> Result<Self, gif::EncodingError> {
        let [width, height] = [WIDTH, HEIGHT].map(|tiles| (tiles * Self::PIXELS) as u16);
        let mut encoder = gif::Encoder::new(file, width, height, Self::COLOURS.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, shown: vec![u8::MAX; usize::from(width) * usize::from(height)] })
    }

    fn shoot(&mut self, grid: &Grid, crowd: &Crowd, soldiers: &[Soldier]) -> Result<(), gif::EncodingError> {
        let (width, height) = (WIDTH * Self::PIXELS, HEIGHT * Self::PIXELS);
        let ground = |pixel: Point| match (pixel.x / Self::PIXELS, pixel.y / Self::PIXELS) {
            at if grid.is_open(at) => u8::from(grid.cost(at) > Some(1)),
            at => 2 + u8::from(grid.kind(at) != WATER),
        };
        let mut pixels: Vec<u8> = Area::new((0, 0), (width - 1, height - 1)).points().map(ground).collect();
        for soldier in soldiers {
            let (x, y) = crowd.exact_position(soldier.agent).unwrap_or_default();
            let [x, y] = [x, y].map(|tiles| (tiles * f64::from(Self::PIXELS)).round() as u32);
            let last = soldier.size * Self::PIXELS - 2;
            for pixel in Area::new((x, y), (x + last, y + last)).points() {
                pixels[(pixel.y * width + pixel.x) as usize] = 4 + soldier.army as u8;
            }
        }
        let changes = pixels.iter().zip(&self.shown).map(|(&new, &old)| if new == old { 6 } else { new });
        let mut frame =
            gif::Frame::from_indexed_pixels(width as u16, height as u16, changes.collect::<Vec<_>>(), Some(6));
        (frame.delay, frame.dispose, self.shown) = (6, gif::DisposalMethod::Keep, pixels);
        self.encoder.write_frame(&frame)
    }
}
