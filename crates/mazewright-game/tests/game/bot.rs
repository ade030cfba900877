//! Two players that have only the player's moves. Both know the map. One minds the monsters that it can sense.

use std::collections::{BTreeMap, VecDeque};

use mazewright::{Direction, Point};
use mazewright_game::{Game, Input, Item};

fn step_to(game: &Game, next: Point) -> Option<Input> {
    game.player().direction_to(next).map(Input::Move)
}

/// Walks the shortest way, whatever is on it.
pub(crate) fn blind(game: &Game) -> Option<Input> {
    step_to(game, *game.way().get(1).filter(|_| game.is_ready())?)
}

/// Each tile that `may_enter` allows at that many steps, with the steps and the first step on the way there.
fn spread(game: &Game, from: &[Point], may_enter: impl Fn(Point, u32) -> bool) -> BTreeMap<Point, (u32, Point)> {
    let has_key = |at| matches!(game.stage().items.get(&at), Some(Item::Door(key)) if game.keys().contains(key));
    let mut reached: BTreeMap<_, _> = from.iter().map(|&at| (at, (0, at))).collect();
    let mut queue = VecDeque::from(from.to_vec());
    while let Some(at) = queue.pop_front() {
        let (steps, first) = reached[&at];
        for next in Direction::STRAIGHT.map(|way| at.step(way)) {
            if (game.stage().grid.is_open(next) || has_key(next))
                && !reached.contains_key(&next)
                && may_enter(next, steps + 1)
            {
                reached.insert(next, (steps + 1, if steps == 0 { next } else { first }));
                queue.push_back(next);
            }
        }
    }
    reached
}

/// Takes the shortest way that no monster can reach first. If there is none, it backs off.
#[derive(Default)]
pub(crate) struct Careful {
    /// Where monsters were sensed, and on which tick.
    sightings: Vec<(Point, u64)>,
}

impl Careful {
    pub(crate) fn choose(&mut self, game: &Game) -> Option<Input> {
        let goal = *game.way().last().filter(|_| game.is_ready())?;
        self.sightings.retain(|&(at, tick)| game.ticks() - tick < 45 && !game.sees(at));
        self.sightings.extend(game.sensed_monsters().map(|monster| (monster.at, game.ticks())));
        if game.charm_ticks() > 15 {
            self.sightings.clear();
        }
        let threats: Vec<Point> = self.sightings.iter().map(|&(at, _)| at).collect();
        let danger = spread(game, &threats, |at, _| !game.stage().haven.contains(&at));
        let lead = |at: Point| danger.get(&at).map_or(u32::MAX / 4, |&(steps, _)| steps);
        // Only the next few steps can be foreseen. Beyond them it is enough to keep off the monsters' own tiles.
        let safe = spread(
            game,
            &[game.player()],
            |at, steps| if steps <= 8 { 2 * lead(at) > steps + 2 } else { lead(at) > 0 },
        );
        let refuge = || {
            safe.iter()
                .max_by_key(|&(&at, &(steps, _))| (lead(at).min(9), std::cmp::Reverse(steps)))
                .map(|(_, way)| way)
        };
        step_to(game, safe.get(&goal).or_else(refuge)?.1)
    }
}
