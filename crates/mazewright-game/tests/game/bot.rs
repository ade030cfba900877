//! Two players that have only the player's moves. Both know the map. One minds the monsters that it can sense.

use mazewright::{Direction, Point};
use mazewright_game::{Game, Input, Item};

fn step_to(game: &Game, next: Point) -> Option<Input> {
    game.player().direction_to(next).map(Input::Move)
}

/// Walks the shortest way, whatever is on it.
pub(crate) fn blind(game: &Game) -> Option<Input> {
    step_to(game, *game.way().get(1).filter(|_| game.is_ready())?)
}

/// For each tile that can be reached, the steps and the first step on the way there.
struct Spread {
    width: u32,
    reached: Vec<Option<(u32, Point)>>,
    order: Vec<Point>,
}

impl Spread {
    /// `may_enter` is asked about each tile, with the steps to it.
    fn new(game: &Game, from: &[Point], may_enter: impl Fn(Point, u32) -> bool) -> Self {
        let grid = &game.stage().grid;
        let is_unlocked = |(_, item): &(&Point, &Item)| matches!(item, Item::Door(key) if game.keys().contains(key));
        let doors: Vec<Point> = game.stage().items.iter().filter(is_unlocked).map(|(&at, _)| at).collect();
        let mut spread = Self {
            width: grid.width(),
            reached: vec![None; (grid.width() * grid.height()) as usize],
            order: Vec::new(),
        };
        from.iter().for_each(|&at| spread.reach(at, (0, at)));
        let mut done = 0;
        while let Some((at, (steps, first))) = spread.order.get(done).and_then(|&at| Some((at, spread.get(at)?))) {
            for next in Direction::STRAIGHT.map(|way| at.step(way)) {
                if (grid.is_open(next) || doors.contains(&next))
                    && spread.get(next).is_none()
                    && may_enter(next, steps + 1)
                {
                    spread.reach(next, (steps + 1, if steps == 0 { next } else { first }));
                }
            }
            done += 1;
        }
        spread
    }

    fn reach(&mut self, at: Point, way: (u32, Point)) {
        self.reached[(at.y * self.width + at.x) as usize] = Some(way);
        self.order.push(at);
    }

    fn get(&self, at: Point) -> Option<(u32, Point)> {
        self.reached[(at.y * self.width + at.x) as usize]
    }
}

/// Takes the shortest way that no monster can reach first. If there is none, it fetches a charm or backs off.
#[derive(Default)]
pub(crate) struct Careful {
    /// Where monsters were sensed, and on which tick.
    sightings: Vec<(Point, u64)>,
}

impl Careful {
    pub(crate) fn choose(&mut self, game: &Game) -> Option<Input> {
        let goal = *game.way().last().filter(|_| game.is_ready())?;
        // A memory that changes its length keeps the bot from pacing between two routes for ever.
        let memory = [45, 150, 10, 300][(game.ticks() / 450 % 4) as usize];
        self.sightings.retain(|&(at, tick)| game.ticks() - tick < memory && !game.sees(at));
        self.sightings.extend(game.sensed_monsters().map(|monster| (monster.at, game.ticks())));
        if game.charm_ticks() > 15 {
            self.sightings.clear();
        }
        let threats: Vec<Point> = self.sightings.iter().map(|&(at, _)| at).collect();
        let danger = Spread::new(game, &threats, |at, steps| steps < 12 && !game.stage().haven.contains(&at));
        let lead = |at: Point| danger.get(at).map_or(12, |(steps, _)| steps);
        // Only the next few steps can be foreseen. Beyond them it is enough to keep off the monsters' own tiles.
        let safe =
            Spread::new(
                game,
                &[game.player()],
                |at, steps| if steps <= 8 { 2 * lead(at) > steps + 2 } else { lead(at) > 0 },
            );
        let charm = || safe.order.iter().copied().find(|at| game.stage().items.get(at) == Some(&Item::Charm));
        let refuge = || safe.order.iter().rev().copied().max_by_key(|&at| lead(at).min(9));
        let target = Some(goal).filter(|&goal| safe.get(goal).is_some()).or_else(charm).or_else(refuge)?;
        step_to(game, safe.get(target)?.1)
    }
}
