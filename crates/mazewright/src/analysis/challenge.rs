//! How a maze misleads someone who heads for the goal.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::store::bits::Bits;

/// How cunning a maze is between its ends. Tiles that draw a maze of cells are measured as those cells.
///
/// The greedy walker goes depth first, and always tries the neighbour that is nearest the goal in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    positions: u64,
    answer: u64,
    wasted: u64,
    steps_away: u64,
    deepest_wrong_turn: u64,
}

impl Challenge {
    /// The share of all positions that are on the answer.
    pub fn coverage(&self) -> f64 {
        self.answer as f64 / self.positions as f64
    }

    /// The share of all positions that the greedy walker visits off the answer, from whichever end is easier.
    pub fn waste(&self) -> f64 {
        self.wasted as f64 / self.positions as f64
    }

    /// The share of the answer's steps that lead away from the goal.
    pub fn turning_away(&self) -> f64 {
        self.steps_away as f64 / (self.answer - 1).max(1) as f64
    }

    /// The most steps that a wrong turn leads away from the answer.
    pub fn deepest_wrong_turn(&self) -> u64 {
        self.deepest_wrong_turn
    }

    pub(super) fn of(graph: &Graph<'_>, answer: &[Point], deepest_wrong_turn: u64) -> Result<Self> {
        let mut on_answer = Bits::new(graph.layout().slots())?;
        answer.iter().for_each(|&at| on_answer.set(graph.layout().slot(at)));
        let ends = [answer[0], answer[answer.len() - 1]];
        let forward = wasted(graph, ends, &on_answer, |slot| graph.moves_from(slot).map(|(next, _)| next))?;
        let back = wasted(graph, [ends[1], ends[0]], &on_answer, |slot| graph.moves_into(slot).map(|(next, _)| next))?;
        let leads_away = |step: &&[Point]| nearness(graph, step[1], ends[1]) > nearness(graph, step[0], ends[1]);
        Ok(Self {
            positions: graph.open().count_ones() as u64,
            answer: answer.len() as u64,
            wasted: forward.min(back),
            steps_away: answer.windows(2).filter(leads_away).count() as u64,
            deepest_wrong_turn,
        })
    }
}

/// The square of the distance, rounded so that places which are equally far on the page are equal here.
fn nearness(graph: &Graph<'_>, at: Point, goal: Point) -> u64 {
    let (x, y) = graph.spot(at);
    let squares = graph.spots(goal).map(|goal| (goal.0 - x).powi(2) + (goal.1 - y).powi(2));
    (1024.0 * squares.fold(f64::MAX, f64::min)).round() as u64
}

fn wasted<I: Iterator<Item = usize>>(
    graph: &Graph<'_>,
    [start, goal]: [Point; 2],
    on_answer: &Bits,
    neighbours: impl Fn(usize) -> I,
) -> Result<u64> {
    let mut seen = Bits::new(graph.layout().slots())?;
    let mut way = vec![graph.layout().slot(start) as u32];
    let mut wasted = 0;
    seen.set(graph.layout().slot(start));
    while let Some(slot) = way.last().map(|&slot| slot as usize).filter(|&slot| graph.point(slot) != goal) {
        let fresh = neighbours(slot).filter(|&next| !seen.get(next));
        match fresh.min_by_key(|&next| nearness(graph, graph.point(next), goal)) {
            Some(next) => {
                seen.set(next);
                wasted += u64::from(!on_answer.get(next));
                way.push(next as u32);
            }
            None => drop(way.pop()),
        }
    }
    Ok(wasted)
}
