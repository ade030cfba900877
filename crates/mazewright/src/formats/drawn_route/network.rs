//! The marks of a drawing as a directed graph, and the walks through them that a search would take.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::marks::Marks;
use crate::base::cost::Cost;
use crate::base::geometry::{Direction, Point};

/// The start's node.
pub(super) const START: usize = 0;

#[derive(Clone, Copy)]
pub(super) struct Move<To> {
    pub(super) to: To,
    pub(super) cost: Cost,
    /// `None` for a link.
    pub(super) heading: Option<Direction>,
}

/// The nodes are the start, then the marks, and then the positions that a route may or may not pass.
pub(super) struct Network {
    pub(super) points: Vec<Point>,
    marks: usize,
    /// From each node, the cheapest first.
    pub(super) moves: Vec<Vec<Move<usize>>>,
    pub(super) is_end: Vec<bool>,
}

/// The cheapest way to a node, and of those the one past the most marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    cost: Cost,
    marks: Reverse<usize>,
    node: usize,
    parent: usize,
}

impl Network {
    pub(super) fn new(
        start: Point,
        marks: &Marks,
        is_end: &dyn Fn(Point) -> bool,
        moves_from: &dyn Fn(Point) -> Vec<Move<Point>>,
    ) -> Self {
        let points: Vec<Point> = [start].iter().chain(&marks.shown).chain(&marks.hidden).copied().collect();
        // Nothing leads back to the start, unless that is a goal and so has a second node.
        let nodes: HashMap<Point, usize> = points.iter().copied().zip(0..).skip(1).collect();
        let between_nodes = |&from: &Point| {
            let known = |Move { to, cost, heading }| Some(Move { to: *nodes.get(&to)?, cost, heading });
            let mut moves: Vec<Move<usize>> = moves_from(from).into_iter().filter_map(known).collect();
            moves.sort_by_key(|step| step.cost);
            moves
        };
        Self {
            marks: marks.shown.len(),
            moves: points.iter().map(between_nodes).collect(),
            is_end: points.iter().map(|&at| is_end(at)).collect(),
            points,
        }
    }

    pub(super) fn is_mark(&self, node: usize) -> bool {
        (1..=self.marks).contains(&node)
    }

    /// Dijkstra's algorithm from the start. The labels come in the order in which the nodes are settled.
    fn labels(&self) -> Vec<Label> {
        let mut is_settled = vec![false; self.points.len()];
        let mut labels = Vec::new();
        let first = Label { cost: Cost::default(), marks: Reverse(0), node: START, parent: START };
        let mut open = BinaryHeap::from([Reverse(first)]);
        while let Some(Reverse(label)) = open.pop() {
            if std::mem::replace(&mut is_settled[label.node], true) {
                continue;
            }
            labels.push(label);
            for step in self.moves[label.node].iter().filter(|step| !is_settled[step.to]) {
                let marks = Reverse(label.marks.0 + usize::from(self.is_mark(step.to)));
                open.push(Reverse(Label { cost: label.cost + step.cost, marks, node: step.to, parent: label.node }));
            }
        }
        labels
    }

    /// Whether the marks lead from the start to an end at all.
    pub(super) fn reaches_an_end(&self) -> bool {
        self.labels().iter().any(|label| self.is_end[label.node])
    }

    /// The first mark that the start does not lead to.
    pub(super) fn stray_mark(&self) -> Option<Point> {
        let mut is_reached = vec![false; self.points.len()];
        self.labels().iter().for_each(|label| is_reached[label.node] = true);
        (1..=self.marks).find(|&node| !is_reached[node]).map(|node| self.points[node])
    }

    /// A cheapest walk to an end, if one passes every mark.
    pub(super) fn cheapest_walk(&self) -> Option<Vec<usize>> {
        let labels = self.labels();
        let last = labels.iter().position(|label| self.is_end[label.node] && label.marks.0 == self.marks)?;
        let mut walk = Vec::new();
        let mut wanted = labels[last].node;
        for label in labels[..=last].iter().rev() {
            if label.node == wanted {
                walk.push(label.node);
                wanted = label.parent;
            }
        }
        walk.reverse();
        Some(walk)
    }

    /// The cheapest of the walks past every mark that a depth-first search finds, in any order of the directions.
    ///
    /// Such a search takes the same route on its own marks as on the whole map, however closely that route winds.
    pub(super) fn depth_first_walk(&self) -> Option<Vec<usize>> {
        let orders = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| Direction::STRAIGHT[digits >> shift & 3]));
        let orders = orders.filter(|order| Direction::STRAIGHT.iter().all(|way| order.contains(way)));
        orders.filter_map(|order| self.depth_first(order)).min().map(|(_, walk)| walk)
    }

    /// Diagonals come after the straight directions, and links last.
    fn depth_first(&self, order: [Direction; 4]) -> Option<(Cost, Vec<usize>)> {
        let rank = |step: &&Move<usize>| {
            (0..8).find(|&rank| step.heading == Some(order[rank % 4].turned(rank as u8 / 4))).unwrap_or(8)
        };
        let mut is_seen = vec![false; self.points.len()];
        let mut stack = vec![(START, Cost::default())];
        let mut marks = 0;
        while let Some(&(node, cost)) = stack.last() {
            if marks == self.marks && self.is_end[node] {
                return Some((cost, stack.iter().map(|&(node, _)| node).collect()));
            }
            match self.moves[node].iter().filter(|step| !is_seen[step.to]).min_by_key(rank) {
                Some(step) => {
                    is_seen[step.to] = true;
                    marks += usize::from(self.is_mark(step.to));
                    stack.push((step.to, cost + step.cost));
                }
                None if self.is_mark(node) => return None,
                None => drop(stack.pop()),
            }
        }
        None
    }
}
