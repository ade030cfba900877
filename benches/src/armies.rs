//! A real-time strategy game's movement: orders for groups and new buildings, while thousands of units are on the move.

use mazewright::{
    Agent, Area, Crowd, Field, Grid, Index, IndexBudget, Moves, Point, Profile, Query, Random, Searcher, Unit,
};

use crate::maps::{Corpus, EIGHT};
use crate::measure::{figure, heading, once, ratio, row, time};

const TICKS: usize = 1200;
/// After the last order, the units have so long to arrive.
const MOST_TICKS: usize = 100_000;
const UNITS_IN_A_CAMP: usize = 300;
const HILLS: u8 = 1;

const USUAL: Game = Game { seed: 1, units: 3000, is_scattered: false, has_speeds: true, blocks_routes: false };

#[derive(Clone, Copy)]
struct Game {
    seed: u64,
    units: usize,
    /// Whether units begin all over the map and are picked by lot. Otherwise they begin in camps, and an order goes to
    /// those nearest one of them.
    is_scattered: bool,
    has_speeds: bool,
    /// Whether each building goes up on some unit's route, which is mostly on a road. Otherwise it goes anywhere.
    blocks_routes: bool,
}

struct Soldier {
    agent: Agent,
    kind: usize,
    at: Point,
    /// Where it was given its last order, and what it has walked since.
    ordered_at: Option<Point>,
    walked: f64,
}

struct Battle {
    index: Index,
    kinds: Vec<Unit>,
    crowd: Crowd,
    soldiers: Vec<Soldier>,
    /// A tile on the mainland.
    home: Point,
    random: Random,
    searcher: Searcher,
}

const GAMES: [(&str, Game); 6] = [
    ("3,000 in camps", USUAL),
    ("the same, with other orders", Game { seed: 2, ..USUAL }),
    ("with no speeds", Game { has_speeds: false, ..USUAL }),
    ("with buildings on their routes", Game { blocks_routes: true, ..USUAL }),
    ("3,000, scattered", Game { is_scattered: true, ..USUAL }),
    ("10,000 in camps", Game { units: 10_000, ..USUAL }),
];

fn battlefield(corpus: &Corpus) -> Grid {
    corpus.terrains().nth(1).expect("the corpus has two maps with terrain").grid
}

pub fn armies(corpus: &Corpus) {
    let grid = &battlefield(corpus);
    heading(
        "A strategy game on terrain1024",
        &["units", "field ms", "median tick, in fields", "99th percentile", "worst"],
    );
    for (name, game) in GAMES {
        let mut battle = Battle::new(grid, game);
        let field = field_seconds(grid, Moves::Four, battle.home);
        let mut ticks: Vec<f64> = (0..TICKS).map(|tick| battle.tick(game, tick)).collect();
        ticks.sort_by(f64::total_cmp);
        let mut cells = vec![figure(1e3 * field)];
        cells.extend([50, 99, 100].map(|percent| figure(ticks[(TICKS - 1) * percent / 100] / field)));
        row(name, &cells);
    }
    one_order(grid);
}

/// Nothing here is timed, so every machine gives the same table.
pub fn arrivals(corpus: &Corpus) {
    heading("The same games, played to the end", &["units", "arrived", "99% by tick", "walks over alone"]);
    for (name, game) in GAMES {
        let mut battle = Battle::new(&battlefield(corpus), game);
        let (mut share, mut nearly_all) = (0.0, None);
        for tick in 0..MOST_TICKS {
            battle.tick(game, tick);
            let arrived = battle.soldiers.iter().filter(|soldier| battle.crowd.is_at_goal(soldier.agent)).count();
            share = if tick < TICKS { 0.0 } else { arrived as f64 / game.units as f64 };
            nearly_all = nearly_all.or((share >= 0.99).then_some(tick));
            if share == 1.0 {
                break;
            }
        }
        let when = nearly_all.map_or("not yet".into(), |tick| tick.to_string());
        let excess = 100.0 * (battle.walks_over_alone() - 1.0);
        row(name, &[format!("{:.1}%", 100.0 * share), when, format!("{excess:+.1}%")]);
    }
}

fn field_seconds(grid: &Grid, moves: Moves, home: Point) -> f64 {
    let (mut field, mut sources) = (Field::new(moves), [vec![home], vec![home; 2]].into_iter().cycle());
    time(|| field.toward(grid, &sources.next().expect("they never end")).expect("it is open").cost(home)).0
}

impl Battle {
    fn new(grid: &Grid, game: Game) -> Self {
        let mut grid = grid.clone();
        for at in grid.open_tiles().filter(|&at| grid.cost(at) >= Some(6)).collect::<Vec<_>>() {
            grid.set_kind(at, HILLS).expect("it is on the map");
        }
        let (largest, mut searcher) = (Unit::new(EIGHT).size(3), Searcher::new());
        let region = |&at: &Point| searcher.region(&grid, at, &largest).ok().flatten().map(|region| region.size);
        let home = grid.open_tiles().step_by(9973).max_by_key(region);
        let walkers = [1, 2, 3].map(|size| Unit::new(EIGHT).size(size));
        let climbers = walkers.clone().map(|unit| unit.profile(Profile::new().cost(HILLS, 3)));
        let (mut index, kinds) = (Index::from(grid), [walkers, climbers].concat());
        index.set_budget(IndexBudget::default().threads(1));
        kinds.iter().for_each(|unit| index.add_unit(unit).expect("there is memory for the index"));
        let (crowd, random) = (Crowd::new(EIGHT), Random::new(game.seed, 0));
        let mut battle =
            Self { index, kinds, crowd, soldiers: Vec::new(), home: home.expect("it has land"), random, searcher };
        while battle.soldiers.len() < game.units {
            let camp = battle.place();
            let count = if game.is_scattered { 1 } else { UNITS_IN_A_CAMP.min(game.units - battle.soldiers.len()) };
            (0..count).for_each(|_| battle.recruit(camp, game));
        }
        // The first step makes room for the crowd, as a level's loading would.
        battle.crowd.step(&battle.index).expect("everyone is on the map");
        battle
    }

    /// A tile that the largest unit can get to.
    fn place(&mut self) -> Point {
        loop {
            let at =
                Point::new(self.random.below(self.index.grid().width()), self.random.below(self.index.grid().height()));
            if self.is_joined(at, 2) {
                return at;
            }
        }
    }

    fn is_joined(&mut self, at: Point, kind: usize) -> bool {
        let query = Query::new(at, self.home).unit(&self.kinds[kind]);
        self.searcher.connected(&self.index, query) == Ok(true)
    }

    /// Six in ten are small, three have two tiles a side, and one has three.
    fn recruit(&mut self, camp: Point, game: Game) {
        let kind = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2][self.random.below(10) as usize] + 3 * self.random.below(2) as usize;
        for reach in (if game.is_scattered { 1 } else { 50 }).. {
            let [x, y] = [camp.x, camp.y].map(|middle| (middle + self.random.below(reach)).saturating_sub(reach / 2));
            let at = Point::new(x, y);
            if self.index.grid().is_open(at)
                && self.is_joined(at, kind)
                && let Ok(agent) = self.crowd.add_as(&self.index, at, at, &self.kinds[kind])
            {
                if game.has_speeds {
                    self.crowd.set_speed(agent, [1.0, 0.8, 0.6][kind % 3]).expect("it is in range");
                }
                return self.soldiers.push(Soldier { agent, kind, at, ordered_at: None, walked: 0.0 });
            }
        }
    }

    /// The seconds of one tick's order, building and step.
    fn tick(&mut self, game: Game, tick: usize) -> f64 {
        let order = (tick < TICKS && tick.is_multiple_of(20)).then(|| (self.select(game), self.place()));
        let site = (tick < TICKS && tick % 40 == 10).then(|| self.site(game));
        let (seconds, ()) = once(|| {
            if let Some((group, goal)) = &order {
                self.crowd.order(&self.index, group, *goal).expect("the goal is on the map");
            }
            for at in site.into_iter().flat_map(Area::points) {
                self.index.grid_mut().set_open(at, false).expect("it is on the map");
            }
            self.crowd.step(&self.index).expect("everyone is on the map");
        });
        let grid = self.index.grid();
        for (soldier, (_, at)) in
            self.soldiers.iter_mut().zip(self.crowd.agents()).filter(|(soldier, now)| soldier.at != now.1)
        {
            let cost = if soldier.kind >= 3 && grid.kind(at) == HILLS { 3 } else { grid.cost(at).unwrap_or(1) };
            soldier.walked +=
                f64::from(cost) * f64::from(at.x.abs_diff(soldier.at.x) + at.y.abs_diff(soldier.at.y)).sqrt();
            soldier.at = at;
        }
        seconds
    }

    fn select(&mut self, game: Game) -> Vec<Agent> {
        let mut picked: Vec<usize> = (0..game.units).collect();
        self.random.shuffle(&mut picked);
        if !game.is_scattered {
            let middle = self.soldiers[picked[0]].at;
            picked.sort_by_key(|&number| {
                self.soldiers[number].at.x.abs_diff(middle.x).max(self.soldiers[number].at.y.abs_diff(middle.y))
            });
        }
        picked.truncate(100 + self.random.below(901) as usize);
        let order = |number: usize| {
            let soldier = &mut self.soldiers[number];
            (soldier.ordered_at, soldier.walked) = (Some(soldier.at), 0.0);
            soldier.agent
        };
        picked.into_iter().map(order).collect()
    }

    /// Six tiles a side, and under no unit.
    fn site(&mut self, game: Game) -> Area {
        loop {
            let agent = self.soldiers[self.random.below(self.soldiers.len() as u32) as usize].agent;
            let route = self.crowd.route(&self.index, agent).expect("it is the crowd's map");
            let corner = if game.blocks_routes { route.get(40).copied() } else { Some(self.place()) };
            let Some(corner) = corner.filter(|at| at.x.max(at.y) + 6 < self.index.grid().width()) else {
                continue;
            };
            let berth =
                Area::new((corner.x.saturating_sub(2), corner.y.saturating_sub(2)), (corner.x + 5, corner.y + 5));
            if !self.soldiers.iter().any(|soldier| berth.contains(soldier.at)) {
                return Area::new(corner, berth.bottom_right());
            }
        }
    }

    /// What the units have walked since their last orders, over the cheapest routes to where they stand.
    fn walks_over_alone(&self) -> f64 {
        let (mut searcher, mut walked, mut alone) = (Searcher::new(), 0.0, 0.0);
        for soldier in &self.soldiers {
            let query = soldier.ordered_at.map(|start| Query::new(start, soldier.at).unit(&self.kinds[soldier.kind]));
            if let Some(route) = query.and_then(|query| searcher.find(&self.index, query).ok()?.route()) {
                (walked, alone) = (walked + soldier.walked, alone + route.cost().to_f64());
            }
        }
        walked / alone
    }
}

/// An order for 1,000 units that stand within 32x32 tiles, with the step in which they set off.
fn one_order(grid: &Grid) {
    heading(
        "One order for 1,000 units within 32x32 tiles",
        &["map", "order and step ms", "8-way field ms", "faster by"],
    );
    let game = Game { units: 0, ..USUAL };
    let mut battle = Battle::new(grid, game);
    let camp = std::iter::repeat_with(|| battle.place())
        .map(|at| Area::new(at, (at.x + 31, at.y + 31)))
        .find(|camp| camp.points().all(|at| grid.is_open(at)))
        .expect("there is no end of places");
    let mut add = |at| battle.crowd.add(&battle.index, at, at).expect("it is open");
    let army: Vec<Agent> = camp.points().take(1000).map(&mut add).collect();
    let goals: Vec<Point> = (0..20).map(|_| battle.place()).collect();
    let Battle { index, crowd, home, .. } = &mut battle;
    let mut seconds = 0.0;
    for &goal in &goals {
        let order = |_| {
            let mut crowd = crowd.clone();
            crowd.step(index).expect("everyone is on the map");
            let (seconds, ()) = once(|| {
                crowd.order(index, &army, goal).expect("the goal is on the map");
                crowd.step(index).expect("everyone is on the map");
            });
            assert!(army.iter().all(|&agent| crowd.route(index, agent).is_ok_and(|route| route.last() == Some(&goal))));
            seconds
        };
        seconds += (0..3).map(order).fold(f64::MAX, f64::min) / goals.len() as f64;
    }
    let field = field_seconds(grid, EIGHT, *home);
    row("terrain1024", &[figure(1e3 * seconds), figure(1e3 * field), ratio(field / seconds)]);
}
