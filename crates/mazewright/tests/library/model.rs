//! A game's map under every rule at once, in plain arrays that share no code with the library, beside the grid that it
//! describes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use mazewright::{Corners, Direction, Grid, Level, Moves, Opacity, Point, Profile, Query, Random, Stagger, Wrap};

use crate::oracle::{DIAGONAL, STRAIGHT};

const KINDS: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Tile {
    is_open: bool,
    is_water: bool,
    cost: u16,
    kind: u8,
    one_way: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Passability {
    Wall,
    Water,
    Land,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) grid: Grid,
    pub(crate) moves: Moves,
    tiles: BTreeMap<Point, Tile>,
    wraps: [bool; 2],
    floor_height: u32,
    /// The cost and the kind of each.
    links: BTreeMap<(Point, Point), (u32, u8)>,
    /// By the tile that a step leaves, and the number of its direction.
    steps: BTreeMap<(Point, usize), u16>,
    step_kinds: BTreeMap<(Point, usize), u8>,
    /// What a tile or a step may be given to cost.
    costs: &'static [u16],
    has_steps: bool,
    /// Which sorts of edit this map gets: costs, and wiring.
    has_terrain: bool,
    is_wired: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub(crate) size: u32,
    pub(crate) profile: Option<Profile>,
    /// By kind and by whether the tile is open.
    pub(crate) prices: BTreeMap<(u8, bool), u16>,
    pub(crate) step_prices: BTreeMap<u8, Option<u16>>,
    pub(crate) link_prices: BTreeMap<u8, Option<u32>>,
    pub(crate) avoided: Vec<Point>,
}

/// Every legal move, with its cost.
pub(crate) type Moveset = BTreeMap<Point, Vec<(Point, u64)>>;

pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Random) -> T {
    items[rng.below(items.len() as u32) as usize]
}

impl Unit {
    pub(crate) fn plain() -> Self {
        Self {
            size: 1,
            profile: None,
            prices: BTreeMap::new(),
            step_prices: BTreeMap::new(),
            link_prices: BTreeMap::new(),
            avoided: Vec::new(),
        }
    }

    pub(crate) fn random(model: &Model, rng: &mut Random) -> Self {
        let mut unit = Self::plain();
        if !matches!(model.moves, Moves::Hex(_)) {
            unit.size = pick(&[1, 1, 1, 2, 3], rng);
        }
        if rng.coin() {
            let mut profile = Profile::new();
            for _ in 0..=rng.below(3) {
                let (kind, is_open) = (rng.below(KINDS) as u8, rng.coin());
                let cost = pick(if model.has_terrain { &[0, 1, 2, 200] } else { &[0, 1] }, rng);
                profile = if is_open { profile.cost(kind, cost) } else { profile.through(kind, cost) };
                unit.prices.insert((kind, is_open), cost);
            }
            for _ in 0..if model.has_steps { rng.below(3) } else { 0 } {
                let (kind, cost) = (rng.below(KINDS) as u8, pick(&[None, Some(0), Some(2)], rng));
                profile = profile.step(kind, cost);
                unit.step_prices.insert(kind, cost);
            }
            for _ in 0..if model.is_wired { rng.below(3) } else { 0 } {
                let (kind, cost) = (rng.below(KINDS) as u8, pick(&[None, Some(0), Some(7)], rng));
                profile = profile.link(kind, cost);
                unit.link_prices.insert(kind, cost);
            }
            unit.profile = Some(profile);
        }
        unit
    }

    pub(crate) fn draw_avoided(&mut self, model: &Model, rng: &mut Random) {
        self.avoided = (0..pick(&[0, 0, 1, 4, 12], rng)).map(|_| model.any_tile(rng)).collect();
    }

    pub(crate) fn moving(&self, moves: Moves) -> mazewright::Unit {
        let unit = mazewright::Unit::new(moves).size(self.size);
        self.profile.iter().fold(unit, |unit, profile| unit.profile(profile.clone()))
    }

    pub(crate) fn asks<'a>(&'a self, query: Query<'a>, moves: Moves) -> Query<'a> {
        let query = query.moves(moves).unit_size(self.size).avoid(&self.avoided);
        self.profile.as_ref().map_or(query, |profile| query.profile(profile))
    }
}

impl Model {
    pub(crate) fn random(rng: &mut Random) -> Self {
        let longest = pick(&[4, 14, 14, 70], rng);
        let (long, short) = (1 + rng.below(longest), 1 + rng.below(12));
        if rng.coin() { Self::of_size(long, short, rng) } else { Self::of_size(short, long, rng) }
    }

    /// It may be a little larger, so that floors are equal and hexagons fit where edges join.
    pub(crate) fn of_size(mut width: u32, height: u32, rng: &mut Random) -> Self {
        let corners = pick(Corners::ALL, rng);
        let hex = Moves::Hex(pick(Stagger::ALL, rng));
        let priced = Moves::Eight(corners).diagonal(pick(&[1.01, 1.4, 1.5, 2.0], rng)).unwrap();
        let moves = pick(&[Moves::Four, Moves::Eight(corners), Moves::King(corners), hex, priced], rng);
        let is_wired = rng.coin();
        let wrap = if is_wired { pick(Wrap::ALL, rng) } else { Wrap::None };
        let floors = if is_wired { pick(&[1, 1, 2, 3], rng) } else { 1 };
        let mut floor_height = height.div_ceil(floors);
        let wraps = [matches!(wrap, Wrap::X | Wrap::XY), matches!(wrap, Wrap::Y | Wrap::XY)];
        match moves {
            Moves::Hex(Stagger::OddRows | Stagger::EvenRows) if wraps[1] => floor_height += floor_height % 2,
            Moves::Hex(Stagger::OddColumns | Stagger::EvenColumns) if wraps[0] => width += width % 2,
            _ => {}
        }
        let height = floors * floor_height;
        let (walls, water) = (pick(&[0, 5, 15, 35], rng), pick(&[0, 0, 0, 25], rng));
        let mut text = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
        let mut tiles = BTreeMap::new();
        for y in 0..height {
            for x in 0..width {
                let is_open = rng.below(100) >= walls;
                let is_water = is_open && rng.below(100) < water;
                text.push(match (is_open, is_water) {
                    (false, _) => '@',
                    (true, false) => '.',
                    (true, true) => 'W',
                });
                tiles.insert(Point::new(x, y), Tile { is_open, is_water, cost: 1, kind: 0, one_way: None });
            }
            text.push('\n');
        }
        let mut grid = text.parse::<Level>().unwrap().to_grid().unwrap();
        grid.set_wrap(wrap);
        grid.set_floors(floors).unwrap();
        let mut model = Self {
            grid,
            moves,
            tiles,
            wraps,
            floor_height,
            links: BTreeMap::new(),
            steps: BTreeMap::new(),
            step_kinds: BTreeMap::new(),
            costs: pick(&[&[1, 2, 3][..], &[1, 2, 3, 9, 255], &[1, 2, 300, 65_535]], rng),
            has_steps: rng.below(3) == 0,
            has_terrain: rng.coin(),
            is_wired,
        };
        for _ in 0..width * height / pick(&[1, 4, 30], rng) {
            model.edit_step(rng);
        }
        for _ in 0..width * height / 2 {
            model.edit_ground(rng);
        }
        for _ in 0..rng.below(8 + width * height / 60) {
            model.edit_wiring(rng);
        }
        model
    }

    pub(crate) fn with_usual_diagonals(&self) -> Self {
        let moves = if let Moves::Priced(corners, _) = self.moves { Moves::Eight(corners) } else { self.moves };
        Self { moves, ..self.clone() }
    }

    pub(crate) fn any_tile(&self, rng: &mut Random) -> Point {
        Point::new(rng.below(self.grid.width()), rng.below(self.grid.height()))
    }

    pub(crate) fn points(&self) -> Vec<Point> {
        self.tiles.keys().copied().collect()
    }

    pub(crate) fn has_water(&self) -> bool {
        self.tiles.values().any(|tile| tile.is_water)
    }

    pub(crate) fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    pub(crate) fn edit(&mut self, rng: &mut Random) {
        for _ in 0..=rng.below(5) {
            let at = self.any_tile(rng);
            match rng.below(6) {
                0 | 1 => {
                    let tile = self.tiles.get_mut(&at).unwrap();
                    tile.is_open = !tile.is_open;
                    tile.is_water = false;
                    self.grid.set_open(at, tile.is_open).unwrap();
                }
                2 => self.grid.set_opacity(at, pick(&[Opacity::Usual, Opacity::Clear, Opacity::Opaque], rng)).unwrap(),
                3 => self.edit_wiring(rng),
                4 if self.has_steps => self.edit_step(rng),
                _ => self.edit_ground(rng),
            }
        }
    }

    fn edit_ground(&mut self, rng: &mut Random) {
        let at = self.any_tile(rng);
        let tile = self.tiles.get_mut(&at).unwrap();
        if self.has_terrain && rng.coin() {
            tile.cost = pick(self.costs, rng);
            self.grid.set_cost(at, tile.cost).unwrap();
        } else {
            tile.kind = rng.below(KINDS) as u8;
            self.grid.set_kind(at, tile.kind).unwrap();
        }
    }

    fn edit_step(&mut self, rng: &mut Random) {
        let (at, heading) = (self.any_tile(rng), pick(&Direction::ALL, rng));
        let (offset, is_step) = self.offset(at, heading);
        if !self.has_steps || !is_step {
            return;
        }
        let is_side = matches!(self.moves, Moves::Hex(_)) || offset.0 == 0 || offset.1 == 0;
        match rng.below(4) {
            0 if is_side => {
                let is_up = rng.below(4) > 0;
                self.grid.set_fence(at, heading, self.moves, is_up).unwrap();
                let back = self.beside(at, offset).map(|beyond| (beyond, heading.opposite() as usize));
                for step in back.into_iter().chain([(at, heading as usize)]) {
                    self.put_step(step, is_up.then_some(0));
                }
            }
            1 => {
                let kind = rng.below(KINDS) as u8;
                self.grid.set_step_kind(at, heading, kind).unwrap();
                self.step_kinds.insert((at, heading as usize), kind);
            }
            _ => {
                let cost = pick(&[None, Some(0), Some(pick(self.costs, rng)), Some(pick(self.costs, rng))], rng);
                self.grid.set_step(at, heading, cost).unwrap();
                self.put_step((at, heading as usize), cost);
            }
        }
    }

    fn put_step(&mut self, step: (Point, usize), cost: Option<u16>) {
        match cost {
            Some(cost) => self.steps.insert(step, cost),
            None => self.steps.remove(&step),
        };
    }

    fn edit_wiring(&mut self, rng: &mut Random) {
        let (from, to) = (self.any_tile(rng), self.any_tile(rng));
        match rng.below(5) {
            _ if !self.is_wired => {}
            0 => {
                if let Some(((from, to), _)) = self.links.pop_first() {
                    assert!(self.grid.remove_link(from, to));
                }
            }
            1 if from != to && self.tiles[&from].is_open && self.tiles[&to].is_open => {
                let (cost, kind) = (pick(&[0, 1, 1, 3, 5000, 4_000_000], rng), rng.below(KINDS) as u8);
                // A free link that leads both ways is a loop.
                for (from, to) in [(from, to), (to, from)].into_iter().take(1 + rng.below(2) as usize) {
                    self.links.insert((from, to), (cost, kind));
                    self.grid.add_link(from, to, cost).and_then(|()| self.grid.set_link_kind(from, to, kind)).unwrap();
                }
            }
            2 => {
                for (&at, tile) in self.tiles.iter_mut().filter(|(_, tile)| tile.one_way.is_some()).take(2) {
                    tile.one_way = None;
                    self.grid.set_one_way(at, None).unwrap();
                }
            }
            _ => {
                let way = Some(pick(&Direction::ALL, rng));
                self.tiles.get_mut(&from).unwrap().one_way = way;
                self.grid.set_one_way(from, way).unwrap();
            }
        }
    }

    fn beside(&self, at: Point, (dx, dy): (i64, i64)) -> Option<Point> {
        let along = |place: i64, size: u32, wraps: bool| {
            let place = if wraps { place.rem_euclid(size.into()) } else { place };
            (0..size.into()).contains(&place).then_some(place as u32)
        };
        let x = along(i64::from(at.x) + dx, self.grid.width(), self.wraps[0])?;
        let y = at.y % self.floor_height;
        Some(Point::new(x, at.y - y + along(i64::from(y) + dy, self.floor_height, self.wraps[1])?))
    }

    /// The tiles under a unit. `None` if it hangs over an edge, or meets itself round one.
    pub(crate) fn under(&self, at: Point, size: u32) -> Option<BTreeSet<Point>> {
        let parts = (0..size * size).map(|part| self.beside(at, ((part % size).into(), (part / size).into())));
        parts.collect::<Option<BTreeSet<Point>>>().filter(|tiles| tiles.len() as u32 == size * size)
    }

    fn ground(&self, at: Point, unit: &Unit) -> (Passability, u16) {
        let tile = self.tiles[&at];
        match unit.prices.get(&(tile.kind, tile.is_open)) {
            _ if unit.avoided.contains(&at) => (Passability::Wall, 0),
            Some(0) => (Passability::Wall, 0),
            Some(&cost) => (Passability::Land, cost),
            None if !tile.is_open => (Passability::Wall, 0),
            None => (if tile.is_water { Passability::Water } else { Passability::Land }, tile.cost),
        }
    }

    /// What a step costs a unit, if not what the tile that it enters does.
    fn own_cost(&self, from: Point, heading: Direction, unit: &Unit) -> Option<u16> {
        let own = self.steps.get(&(from, heading as usize)).copied();
        let kind = self.step_kinds.get(&(from, heading as usize)).copied().unwrap_or(0);
        match unit.step_prices.get(&kind) {
            Some(&price) if kind > 0 || own.is_some() => price,
            _ => own,
        }
    }

    fn straddles_a_fence(&self, at: Point, unit: &Unit) -> bool {
        let part = |x: u32, y: u32| self.beside(at, (x.into(), y.into())).unwrap();
        let is_fence = |from, to, side: Direction| {
            self.own_cost(from, side, unit) == Some(0) && self.own_cost(to, side.opposite(), unit) == Some(0)
        };
        (1..unit.size).flat_map(|far| (0..unit.size).map(move |along| (far, along))).any(|(far, along)| {
            is_fence(part(far - 1, along), part(far, along), Direction::East)
                || is_fence(part(along, far - 1), part(along, far), Direction::South)
        })
    }

    /// Whether any tile under a unit may not take a step.
    fn is_barred(&self, from: Option<Point>, heading: Direction, unit: &Unit) -> bool {
        let parts = (0..unit.size * unit.size).map(|part| ((part % unit.size).into(), (part / unit.size).into()));
        let mut tiles = parts.filter_map(|part| self.beside(from?, part));
        self.has_steps && tiles.any(|tile| self.own_cost(tile, heading, unit) == Some(0))
    }

    fn passability(&self, at: Option<Point>, unit: &Unit) -> Passability {
        let tiles = at.and_then(|at| self.under(at, unit.size).filter(|_| !self.straddles_a_fence(at, unit)));
        tiles
            .and_then(|tiles| tiles.into_iter().map(|tile| self.ground(tile, unit).0).min())
            .unwrap_or(Passability::Wall)
    }

    pub(crate) fn can_stand(&self, at: Point, unit: &Unit) -> bool {
        self.passability(Some(at), unit) != Passability::Wall
    }

    /// Whether the library takes a tile as a goal or a source without being told that it may be a wall.
    pub(crate) fn is_enterable(&self, at: Point, unit: &Unit) -> bool {
        self.tiles[&at].is_open || unit.prices.get(&(self.tiles[&at].kind, false)).is_some_and(|&cost| cost > 0)
    }

    /// The unit as it is when it stands somewhere, and so does not avoid the tiles under it.
    pub(crate) fn standing(&self, at: Point, unit: &Unit) -> Unit {
        let under = self.under(at, unit.size).unwrap_or_default();
        Unit { avoided: unit.avoided.iter().copied().filter(|tile| !under.contains(tile)).collect(), ..unit.clone() }
    }

    /// Where a step with a heading leads in the array, and whether it is a step at all.
    fn offset(&self, at: Point, heading: Direction) -> ((i64, i64), bool) {
        let (dx, dy) = (i64::from(heading.delta().0), i64::from(heading.delta().1));
        let lean = |part: i64, is_shifted: bool| if is_shifted { part.max(0) } else { part.min(0) };
        match self.moves {
            Moves::Four => ((dx, dy), dx == 0 || dy == 0),
            Moves::Hex(stagger @ (Stagger::OddRows | Stagger::EvenRows)) if dy != 0 => {
                ((lean(dx, (at.y % 2 == 1) == (stagger == Stagger::OddRows)), dy), dx != 0)
            }
            Moves::Hex(stagger @ (Stagger::OddColumns | Stagger::EvenColumns)) if dx != 0 => {
                ((dx, lean(dy, (at.x % 2 == 1) == (stagger == Stagger::OddColumns))), dy != 0)
            }
            _ => ((dx, dy), true),
        }
    }

    /// The tiles that a step from a position is aimed at, past no corner that the rule forbids, and each heading.
    fn aims(&self, from: Point, unit: &Unit, is_free: impl Fn(Option<Point>) -> bool) -> Vec<(Point, Direction)> {
        let only = self.tiles[&from].one_way.map(|way| self.offset(from, way).0);
        let straight = |(dx, dy): (i64, i64)| {
            Direction::ALL.into_iter().find(|way| way.delta() == (dx as i32, dy as i32)).unwrap()
        };
        let mut aims = Vec::new();
        for heading in Direction::ALL {
            let ((dx, dy), is_step) = self.offset(from, heading);
            let passes = match self.moves {
                Moves::Eight(corners) | Moves::King(corners) | Moves::Priced(corners, _) if dx != 0 && dy != 0 => {
                    let is_way_round = |&(first, second): &((i64, i64), (i64, i64))| {
                        let side = self.beside(from, first);
                        (corners == Corners::Always || is_free(side))
                            && !self.is_barred(Some(from), straight(first), unit)
                            && !self.is_barred(side, straight(second), unit)
                    };
                    let ways_round = [((dx, 0), (0, dy)), ((0, dy), (dx, 0))].into_iter().filter(is_way_round).count();
                    ways_round >= if corners == Corners::Never { 2 } else { 1 }
                }
                _ => true,
            };
            if let Some(to) = self.beside(from, (dx, dy)).filter(|&to| to != from)
                && is_step
                && passes
                && !self.is_barred(Some(from), heading, unit)
                && only.is_none_or(|only| only == (dx, dy))
            {
                aims.push((to, heading));
            }
        }
        aims
    }

    fn length(&self, heading: Direction) -> u64 {
        match self.moves {
            _ if heading.delta().0 == 0 || heading.delta().1 == 0 => STRAIGHT,
            Moves::Eight(_) => DIAGONAL,
            Moves::Priced(_, price) => (price.to_f64() * STRAIGHT as f64).round() as u64,
            _ => STRAIGHT,
        }
    }

    pub(crate) fn moveset(&self, unit: &Unit) -> Moveset {
        let passabilities: BTreeMap<_, _> =
            self.tiles.keys().map(|&at| (at, self.passability(Some(at), unit))).collect();
        let mut moveset = Moveset::new();
        for (&from, &passability) in passabilities.iter().filter(|&(_, &passability)| passability != Passability::Wall)
        {
            let priced = |(to, heading)| {
                let cost = self.own_cost(from, heading, unit).unwrap_or(self.ground(to, unit).1);
                (to, u64::from(cost) * self.length(heading))
            };
            let is_free = |to: Option<Point>| to.is_some_and(|to| passabilities[&to] >= passability);
            let steps = self.aims(from, unit, is_free).into_iter().filter(|&(to, _)| is_free(Some(to)));
            let links =
                self.links.iter().filter(|(link, _)| link.0 == from && passabilities[&link.1] != Passability::Wall);
            let links = links.filter_map(|(link, &(cost, kind))| {
                Some((link.1, u64::from(unit.link_prices.get(&kind).copied().unwrap_or(Some(cost))?) * STRAIGHT))
            });
            moveset.insert(from, steps.map(priced).chain(links).collect());
        }
        moveset
    }

    /// The tiles from which a unit of size 1 is one move from a tile, which may be a wall.
    pub(crate) fn next_to(&self, goal: Point, unit: &Unit) -> Vec<Point> {
        let unit = Unit { size: 1, ..unit.clone() };
        if self.can_stand(goal, &unit) {
            let leads_there = |(_, moves): &(Point, Vec<(Point, u64)>)| moves.iter().any(|&(to, _)| to == goal);
            return self.moveset(&unit).into_iter().filter(leads_there).map(|(from, _)| from).collect();
        }
        let is_free = |to: Option<Point>| self.passability(to, &unit) != Passability::Wall;
        let reaches = |from: Point| self.aims(from, &unit, is_free).iter().any(|&(to, _)| to == goal);
        self.points().into_iter().filter(|&from| is_free(Some(from)) && reaches(from)).collect()
    }

    /// The positions at which a unit covers one of some tiles.
    pub(crate) fn covering(&self, tiles: &BTreeSet<Point>, size: u32) -> BTreeSet<Point> {
        let covers = |at: &Point| self.under(*at, size).is_some_and(|under| !under.is_disjoint(tiles));
        self.points().into_iter().filter(covers).collect()
    }
}

pub(crate) fn dijkstra(moveset: &Moveset, seeds: impl IntoIterator<Item = (Point, u64)>) -> BTreeMap<Point, u64> {
    let mut queue: BinaryHeap<_> = seeds.into_iter().map(|(at, cost)| Reverse((cost, at))).collect();
    let mut done = BTreeMap::new();
    while let Some(Reverse((cost, at))) = queue.pop() {
        if let Some(moves) = moveset.get(&at).filter(|_| !done.contains_key(&at)) {
            done.insert(at, cost);
            queue.extend(moves.iter().map(|&(to, step)| Reverse((cost + step, to))));
        }
    }
    done
}

pub(crate) fn reversed(moveset: &Moveset) -> Moveset {
    let mut back: Moveset = moveset.keys().map(|&at| (at, Vec::new())).collect();
    for (&from, moves) in moveset {
        moves.iter().for_each(|&(to, cost)| back.get_mut(&to).unwrap().push((from, cost)));
    }
    back
}

/// The cost of a walk. `None` if it has an illegal move.
pub(crate) fn walk(moveset: &Moveset, points: &[Point]) -> Option<u64> {
    let cost = |step: &[Point]| moveset.get(&step[0])?.iter().filter(|(to, _)| *to == step[1]).map(|step| step.1).min();
    points.windows(2).map(cost).sum::<Option<u64>>().filter(|_| moveset.contains_key(&points[0]))
}
