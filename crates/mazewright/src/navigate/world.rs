//! Routes and fields by a game's own rules.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

use crate::base::error::{Error, Result};

/// Rules that a [`Grid`](crate::Grid) cannot hold: a knight's jumps, a tank's heading, the keys in a pocket.
///
/// ```
/// use mazewright::{Explorer, World};
///
/// struct Knight;
///
/// impl World for Knight {
///     type Place = (i32, i32);
///
///     fn exits(&self, &(x, y): &(i32, i32), mut exit: impl FnMut((i32, i32), u32)) {
///         for (dx, dy) in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)] {
///             if (0..8).contains(&(x + dx)) && (0..8).contains(&(y + dy)) {
///                 exit((x + dx, y + dy), 1);
///             }
///         }
///     }
/// }
///
/// let mut explorer = Explorer::new();
/// let (squares, cost) = explorer.route(&Knight, (0, 0), &(7, 7))?.expect("a knight can go anywhere");
/// assert_eq!((squares.len(), cost), (7, 6));
/// assert_eq!(explorer.reach(&Knight, (0, 0), 1)?.places().count(), 3);
/// # Ok::<(), mazewright::Error>(())
/// ```
pub trait World {
    /// Everything that decides where a unit can go next.
    type Place: Clone + Eq + Hash;

    /// Calls `exit` with each place that one move leads to, and the cost of that move.
    fn exits(&self, from: &Self::Place, exit: impl FnMut(Self::Place, u32));

    /// A guess at the cost of a route, which speeds the search. The route is a cheapest one if no guess is too high.
    fn estimate(&self, _from: &Self::Place, _goal: &Self::Place) -> u64 {
        0
    }

    /// Whether a place will do for a goal, as it may whichever way the unit faces.
    fn is_at(&self, place: &Self::Place, goal: &Self::Place) -> bool {
        place == goal
    }
}

/// Searches a [`World`], and reuses its memory. The same calls give the same answers.
#[derive(Clone, Debug)]
#[doc(alias("graph search", "successors"))]
pub struct Explorer<P> {
    limit: u32,
    numbers: HashMap<P, u32>,
    /// In the order in which they were found.
    nodes: Vec<Node<P>>,
    /// The cost with its estimate, the cost with every bit flipped, and the node.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

#[derive(Clone, Debug)]
struct Node<P> {
    place: P,
    cost: u64,
    /// The node that it got its cost from.
    parent: Option<u32>,
}

const UNREACHED: u64 = u64::MAX;

/// The costs of many places, from one start or to some sources.
#[derive(Debug)]
pub struct Chart<'a, P> {
    explorer: &'a Explorer<P>,
    is_outward: bool,
}

impl<P: Clone + Eq + Hash> Default for Explorer<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Clone + Eq + Hash> Explorer<P> {
    /// An explorer with a [`limit`](Self::limit) of four million places.
    pub fn new() -> Self {
        Self { limit: 4_000_000, numbers: HashMap::new(), nodes: Vec::new(), queue: BinaryHeap::new() }
    }

    /// Sets how many places one question may meet. A world can be endless, and a search must not be.
    #[must_use]
    pub fn limit(self, places: u32) -> Self {
        Self { limit: places, ..self }
    }

    /// A cheapest route, with both its ends, and its cost. `None` if there is no route.
    ///
    /// # Errors
    /// If it meets more places than its limit.
    pub fn route(&mut self, world: &impl World<Place = P>, start: P, goal: &P) -> Result<Option<(Vec<P>, u64)>> {
        let end = self.search(world, start, Some(goal), UNREACHED)?;
        Ok(end.map(|end| (self.route_to(end), self.nodes[end as usize].cost)))
    }

    /// Every place that it costs at most `points` to reach from `start`.
    ///
    /// # Errors
    /// If it meets more places than its limit.
    pub fn reach(&mut self, world: &impl World<Place = P>, start: P, points: u64) -> Result<Chart<'_, P>> {
        self.search(world, start, None, points)?;
        Ok(Chart { explorer: self, is_outward: true })
    }

    /// A field: the cost to the nearest source, from every place that the `starts` lead to.
    ///
    /// A world tells only the ways out of a place, so it must be told where units may come from.
    ///
    /// # Errors
    /// If it meets more places than its limit.
    pub fn toward(&mut self, world: &impl World<Place = P>, sources: &[P], starts: &[P]) -> Result<Chart<'_, P>> {
        let moves = self.list_moves(world, starts)?;
        for node in 0..self.nodes.len() as u32 {
            if sources.iter().any(|source| world.is_at(&self.nodes[node as usize].place, source)) {
                self.lower(node, 0, None, 0);
            }
        }
        while let Some((node, cost)) = self.pop() {
            let first = moves.partition_point(|&(to, ..)| to < node);
            for &(_, from, step) in moves[first..].iter().take_while(|&&(to, ..)| to == node) {
                self.lower(from, cost + u64::from(step), Some(node), 0);
            }
        }
        Ok(Chart { explorer: self, is_outward: false })
    }

    /// Every move that follows from the starts, in order: the node that it leads to, the one it leaves, and its cost.
    fn list_moves(&mut self, world: &impl World<Place = P>, starts: &[P]) -> Result<Vec<(u32, u32, u32)>> {
        self.clear();
        for start in starts {
            self.number(start.clone())?;
        }
        let mut moves = Vec::new();
        let mut exits = Vec::new();
        let mut from = 0;
        while let Some(node) = self.nodes.get(from as usize) {
            world.exits(&node.place, |place, cost| exits.push((place, cost)));
            for (place, cost) in exits.drain(..) {
                moves.push((self.number(place)?, from, cost));
            }
            from += 1;
        }
        moves.sort_unstable();
        Ok(moves)
    }

    /// A*, which takes a place up again if a cheaper way to it turns up. Returns the node at the goal.
    fn search(&mut self, world: &impl World<Place = P>, start: P, goal: Option<&P>, most: u64) -> Result<Option<u32>> {
        self.clear();
        let start = self.number(start)?;
        self.lower(start, 0, None, 0);
        let mut exits = Vec::new();
        while let Some((node, cost)) = self.pop() {
            let place = &self.nodes[node as usize].place;
            if goal.is_some_and(|goal| world.is_at(place, goal)) {
                return Ok(Some(node));
            }
            world.exits(place, |place, step| exits.push((place, cost + u64::from(step))));
            for (place, cost) in exits.drain(..).filter(|&(_, cost)| cost <= most) {
                let estimate = goal.map_or(0, |goal| world.estimate(&place, goal));
                let next = self.number(place)?;
                self.lower(next, cost, Some(node), estimate);
            }
        }
        Ok(None)
    }

    /// How many places the last search met.
    pub(crate) fn met(&self) -> u64 {
        self.nodes.len() as u64
    }

    fn clear(&mut self) {
        self.numbers.clear();
        self.nodes.clear();
        self.queue.clear();
    }

    fn number(&mut self, place: P) -> Result<u32> {
        let new = match self.numbers.entry(place) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new,
        };
        if self.nodes.len() >= self.limit as usize {
            return Err(Error::too_large(format!("the search has met {} places, which is its limit", self.limit))
                .with_fix("give the world edges or an estimate, or raise the limit"));
        }
        self.nodes.push(Node { place: new.key().clone(), cost: UNREACHED, parent: None });
        Ok(*new.insert(self.nodes.len() as u32 - 1))
    }

    fn lower(&mut self, number: u32, cost: u64, parent: Option<u32>, estimate: u64) {
        let node = &mut self.nodes[number as usize];
        if cost < node.cost {
            node.cost = cost;
            node.parent = parent;
            self.queue.push(Reverse((cost.saturating_add(estimate), !cost, number)));
        }
    }

    fn pop(&mut self) -> Option<(u32, u64)> {
        loop {
            let Reverse((_, flipped, node)) = self.queue.pop()?;
            if self.nodes[node as usize].cost == !flipped {
                return Some((node, !flipped));
            }
        }
    }

    /// A place, and those that it got its cost from.
    fn ancestry(&self, node: u32) -> impl Iterator<Item = &P> {
        let nodes = std::iter::successors(Some(node), |&node| self.nodes[node as usize].parent);
        nodes.map(|node| &self.nodes[node as usize].place)
    }

    fn route_to(&self, end: u32) -> Vec<P> {
        let mut places: Vec<P> = self.ancestry(end).cloned().collect();
        places.reverse();
        places
    }
}

impl<'a, P: Clone + Eq + Hash> Chart<'a, P> {
    /// Each place that has a cost, with that cost.
    pub fn places(&self) -> impl Iterator<Item = (&'a P, u64)> + use<'a, P> {
        self.explorer.nodes.iter().filter(|node| node.cost != UNREACHED).map(|node| (&node.place, node.cost))
    }

    /// The cost from the start to a place, or in a field from the place to a source.
    pub fn cost(&self, place: &P) -> Option<u64> {
        Some(self.explorer.nodes[self.node(place)? as usize].cost)
    }

    /// The route that has that cost, with both its ends.
    pub fn route(&self, place: &P) -> Option<Vec<P>> {
        let node = self.node(place)?;
        Some(if self.is_outward {
            self.explorer.route_to(node)
        } else {
            self.explorer.ancestry(node).cloned().collect()
        })
    }

    /// Where the first move of that route leads.
    pub fn next(&self, place: &P) -> Option<&'a P> {
        let node = self.node(place)?;
        let mut places = self.explorer.ancestry(node);
        if self.is_outward {
            places.zip(self.explorer.ancestry(node).skip(1)).last().map(|pair| pair.0)
        } else {
            places.nth(1)
        }
    }

    fn node(&self, place: &P) -> Option<u32> {
        self.explorer.numbers.get(place).copied().filter(|&node| self.explorer.nodes[node as usize].cost != UNREACHED)
    }
}
