//! Short questions on maps that have very many links or goals.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use mazewright::{Cost, Grid, Point, Query, Searcher};

use crate::maps::{Corpus, EIGHT, random_trips};
use crate::measure::{cost, figure, heading, row, time};
use crate::worlds::colony;

const QUESTIONS: usize = 200;

pub fn questions(corpus: &Corpus) {
    heading("Short questions on crowded maps", &["question", "µs"]);
    let print = |name: &str, seconds: f64| row(name, &[figure(seconds * 1e6 / QUESTIONS as f64)]);
    let mut searcher = Searcher::new();
    let terrain = corpus.terrains().nth(1).expect("the corpus has two maps with terrain").grid;
    let is_clear = |at: &Point| at.y < 200 && (0..4).all(|across| terrain.is_open((at.x + across, at.y)));
    let starts: Vec<Point> = random_trips(&terrain).map(|trip| trip.0).filter(is_clear).take(QUESTIONS).collect();
    for links in [100, 100_000] {
        let mut grid = terrain.clone();
        for (from, to) in random_trips(&terrain).filter(|(from, to)| from.y.min(to.y) > 300 && from != to).take(links) {
            grid.add_link(from, to, 1).expect("the ends are open");
        }
        let mut walk = |at: &Point| cost(searcher.find(&grid, Query::new(*at, (at.x + 3, at.y)).moves(EIGHT)));
        print(
            &format!("a walk of three tiles, with {links} links elsewhere"),
            time(|| starts.iter().map(&mut walk).sum::<f64>()).0,
        );
    }

    let grid = colony().expect("the size is allowed");
    let (items, mut starts): (Vec<Point>, Vec<Point>) = random_trips(&grid).take(2000).unzip();
    starts.truncate(QUESTIONS);
    let mut nearest = |&start: &Point| cost(searcher.find(&grid, Query::to_any(start, &items).moves(EIGHT)));
    let (ours, costs) = time(|| starts.iter().map(&mut nearest).collect::<Vec<_>>());
    let set: HashSet<Point> = items.iter().copied().collect();
    let (theirs, expected) = time(|| starts.iter().map(|&start| dijkstra(&grid, start, &set)).collect::<Vec<_>>());
    assert!(costs.iter().zip(&expected).all(|(cost, expected)| cost.total_cmp(expected).is_eq()));
    print("the nearest of 2,000 items in the colony", ours);
    print("the same by a plain Dijkstra, with the items in a set already", theirs);
}

fn dijkstra(grid: &Grid, start: Point, goals: &HashSet<Point>) -> f64 {
    let mut open = BinaryHeap::from([Reverse((Cost::default(), start))]);
    let mut costs = HashMap::from([(start, Cost::default())]);
    let links: Vec<_> = grid.links().collect();
    while let Some(Reverse((so_far, at))) = open.pop() {
        if goals.contains(&at) {
            return so_far.to_f64();
        }
        let steps = grid.neighbours(at, EIGHT).filter_map(|(way, to)| Some((to, grid.step_cost(at, way, EIGHT)?)));
        let jumps = links.iter().filter(|link| link.0 == at).map(|&(_, to, cost)| (to, Cost::new(cost.into(), 0)));
        for (to, step) in steps.chain(jumps).take(if costs[&at] == so_far { usize::MAX } else { 0 }) {
            if costs.get(&to).is_none_or(|&known| so_far + step < known) {
                costs.insert(to, so_far + step);
                open.push(Reverse((so_far + step, to)));
            }
        }
    }
    f64::NAN
}
