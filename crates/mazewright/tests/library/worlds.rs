//! A game's own rules.

use std::collections::BTreeMap;

use mazewright::{ErrorKind, Explorer, Point, Random, World};
use proptest::prelude::*;

use crate::model::{Moveset, dijkstra, reversed, walk};
use crate::oracle::config;

/// Any moves at all, some of them free, with guesses that are never too high and are far from consistent.
struct Tangle {
    moveset: Moveset,
    guesses: BTreeMap<Point, u64>,
}

impl World for Tangle {
    type Place = Point;

    fn exits(&self, from: &Point, mut exit: impl FnMut(Point, u32)) {
        self.moveset[from].iter().for_each(|&(to, cost)| exit(to, cost as u32));
    }

    fn estimate(&self, from: &Point, _: &Point) -> u64 {
        self.guesses.get(from).copied().unwrap_or(1000)
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn routes_ranges_and_fields_agree_with_dijkstra(seed: u64, count in 1..40_u32) {
        let mut rng = Random::new(seed, 0);
        let place = |rng: &mut Random| Point::new(rng.below(count), 0);
        let moves = |rng: &mut Random| (0..rng.below(4)).map(|_| (place(rng), rng.below(9).into())).collect();
        let moveset: Moveset = (0..count).map(|x| (Point::new(x, 0), moves(&mut rng))).collect();
        let (start, goal) = (place(&mut rng), place(&mut rng));
        let (outward, back) = (dijkstra(&moveset, [(start, 0)]), dijkstra(&reversed(&moveset), [(goal, 0)]));
        let guesses = back.iter().map(|(&at, &cost)| (at, rng.below(cost as u32 + 1).into())).collect();
        let (world, mut explorer) = (Tangle { moveset, guesses }, Explorer::new());

        let found = explorer.route(&world, start, &goal).unwrap();
        prop_assert_eq!(found.as_ref().map(|(_, cost)| cost), outward.get(&goal));
        if let Some((route, cost)) = found {
            prop_assert_eq!((route[0], route[route.len() - 1], walk(&world.moveset, &route)), (start, goal, Some(cost)));
        }

        let range = explorer.reach(&world, start, 12).unwrap();
        prop_assert_eq!(range.places().count(), outward.values().filter(|&&cost| cost <= 12).count());
        for (at, cost) in range.places() {
            let route = range.route(at).unwrap();
            prop_assert_eq!((route[0], walk(&world.moveset, &route), cost), (start, Some(cost), outward[at]));
            prop_assert_eq!(range.next(at), route.get(1));
        }

        let field = explorer.toward(&world, &[goal], &[start]).unwrap();
        for at in outward.keys() {
            prop_assert_eq!(field.cost(at), back.get(at).copied());
            let route = field.route(at);
            let walked = route.as_ref().map(|route| (route[0], route[route.len() - 1], walk(&world.moveset, route)));
            prop_assert_eq!(walked, back.get(at).map(|&cost| (*at, goal, Some(cost))));
            prop_assert_eq!(field.next(at), route.as_ref().and_then(|route| route.get(1)));
        }
    }
}

/// An endless road, on which a cart faces one way and pays to turn round.
struct Road;

impl World for Road {
    type Place = (i64, i64);

    fn exits(&self, &(mile, facing): &(i64, i64), mut exit: impl FnMut((i64, i64), u32)) {
        exit((mile + facing, facing), 1);
        exit((mile, -facing), 5);
    }

    fn is_at(&self, place: &(i64, i64), goal: &(i64, i64)) -> bool {
        place.0 == goal.0
    }
}

#[test]
fn a_goal_can_be_met_in_several_ways_and_an_endless_search_is_an_error() {
    let mut explorer = Explorer::new().limit(1000);
    assert_eq!(explorer.route(&Road, (0, 1), &(-3, 1)).unwrap().unwrap().1, 8);
    assert_eq!(explorer.route(&Road, (0, 1), &(5000, 1)).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(explorer.toward(&Road, &[(3, 1)], &[(0, 1)]).unwrap_err().kind(), ErrorKind::TooLarge);
}
