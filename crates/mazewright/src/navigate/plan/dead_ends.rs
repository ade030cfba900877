//! Guidance that fills dead ends in order, for when pushing and towing go round in circles.
//!
//! A dead end here is a corridor or a whole tree that hangs off the rest of the map. A few of them are open at a time. Whoever does not
//! belong in an open one leaves it, an agent comes in when all below its goal is as it should be, and it then stays.

use super::problem::{Agents, Problem};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::map::graph::Graph;
use crate::navigate::pibt::agent_set::{AgentSet, FAR};
use crate::navigate::pibt::occupancy::Occupancy;
use crate::store::limits::zeroed;

/// What the distance of a tile in an open dead end begins at, for an agent that does not belong there.
const KEEP_OUT: u32 = 1 << 30;
/// Agents wait for their turn so many steps from the mouth.
const QUEUE: u32 = 4;

/// In the order in which they choose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It is in an open dead end other than its own, or in its own too soon.
    Leaving,
    Going,
    Waiting,
    Settled,
}

#[derive(Clone, Copy)]
struct Tile {
    slot: u32,
    /// The next tile toward the mouth, unless this is the first.
    parent: Option<u32>,
    tree: u32,
    depth: u32,
    /// Whose goal it is.
    owner: Option<u32>,
    /// Whether every tile below it holds its owner, or nobody if it has none.
    is_ready: bool,
}

#[derive(Clone, Copy, Default)]
struct Tree {
    size: usize,
    is_done: bool,
    is_open: bool,
}

#[derive(Clone, Default)]
pub(super) struct DeadEnds {
    /// Each comes before its parent.
    tiles: Vec<Tile>,
    /// For each slot, the number of its tile plus one, or 0.
    numbers: Vec<u32>,
    trees: Vec<Tree>,
    /// How many slots lie in no dead end.
    room: usize,
    pub(super) roles: Vec<Role>,
    /// Whether each agent's own turn has come.
    may_go: Vec<bool>,
}

impl DeadEnds {
    /// Unless they `branch`, each ends at its first junction, which leaves room to wait in on a map with few loops.
    pub(super) fn new(graph: &Graph<'_>, agents: &Agents, branch: bool) -> Result<Self> {
        let mut numbers: Vec<u32> = zeroed(graph.layout().slots())?;
        let mut stripped: Vec<(usize, usize)> = Vec::new();
        for mut slot in graph.open().ones() {
            while numbers[slot] == 0 && (branch || graph.joined(slot).nth(2).is_none()) {
                let mut left = graph.joined(slot).filter(|&next| numbers[next] == 0);
                let Some(way_out) = left.next().filter(|&first| left.all(|next| next == first)) else { break };
                stripped.push((slot, way_out));
                numbers[slot] = stripped.len() as u32;
                slot = way_out;
            }
        }
        let tile = |&(slot, way_out): &(usize, usize)| {
            let parent = numbers[way_out].checked_sub(1);
            Tile { slot: slot as u32, parent, tree: 0, depth: 1, owner: None, is_ready: true }
        };
        let mut tiles: Vec<Tile> = stripped.iter().map(tile).collect();
        let mut trees = Vec::new();
        for index in (0..tiles.len()).rev() {
            if let Some(Tile { tree, depth, .. }) = tiles[index].parent.map(|parent| tiles[parent as usize]) {
                tiles[index].tree = tree;
                tiles[index].depth = depth + 1;
            } else {
                tiles[index].tree = trees.len() as u32;
                trees.push(Tree::default());
            }
            trees[tiles[index].tree as usize].size += 1;
        }
        for (agent, number) in
            (0..).zip(&agents.goals).filter_map(|(agent, &goal)| Some((agent, numbers[goal as usize].checked_sub(1)?)))
        {
            tiles[number as usize].owner = Some(agent);
        }
        let room = graph.open().count_ones() - tiles.len();
        Ok(Self { tiles, numbers, trees, room, roles: Vec::new(), may_go: Vec::new() })
    }

    /// How many tiles they have.
    pub(super) fn size(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn hold_goals(&self) -> bool {
        self.tiles.iter().any(|tile| tile.owner.is_some())
    }

    #[inline]
    fn tile(&self, slot: usize) -> Option<&Tile> {
        Some(&self.tiles[self.numbers[slot].checked_sub(1)? as usize])
    }

    #[inline]
    fn open_tile(&self, slot: usize) -> Option<&Tile> {
        self.tile(slot).filter(|tile| self.trees[tile.tree as usize].is_open)
    }

    /// Gives every agent its role in a placement.
    pub(super) fn assign_roles(&mut self, slots: &[u32], standing: &Occupancy, goals: &[u32]) {
        self.tiles.iter_mut().for_each(|tile| tile.is_ready = true);
        self.trees.iter_mut().for_each(|tree| tree.is_done = true);
        for index in 0..self.tiles.len() {
            let tile = self.tiles[index];
            let is_right = tile.is_ready && standing.get(tile.slot as usize) == tile.owner.map(|owner| owner as usize);
            if let Some(parent) = tile.parent {
                self.tiles[parent as usize].is_ready &= is_right;
            }
            self.trees[tile.tree as usize].is_done &= is_right || tile.owner.is_none();
        }
        // Those who leave the open ones need room.
        let mut opened = 0;
        for tree in &mut self.trees {
            tree.is_open = !tree.is_done && (opened == 0 || opened + tree.size <= self.room / 2);
            opened += if tree.is_open { tree.size } else { 0 };
        }
        self.roles.clear();
        self.may_go.clear();
        for (&slot, &goal) in slots.iter().zip(goals) {
            let (here, home) = (self.open_tile(slot as usize), self.tile(goal as usize));
            let may_go = home.map_or(opened == 0, |home| home.is_ready && self.trees[home.tree as usize].is_open);
            let role = match here {
                _ if slot == goal && home.is_some_and(|home| home.is_ready) => Role::Settled,
                Some(here) if !may_go || home.is_none_or(|home| home.tree != here.tree) => Role::Leaving,
                _ if may_go => Role::Going,
                _ => Role::Waiting,
            };
            self.roles.push(role);
            self.may_go.push(may_go || role == Role::Settled);
        }
    }
}

/// A problem as agents see it who keep to their roles.
pub(super) struct InOrder<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) dead_ends: &'a DeadEnds,
}

impl AgentSet for InOrder<'_> {
    fn graph(&self, _: usize) -> &Graph<'_> {
        self.problem.graph
    }

    fn goal(&self, agent: usize) -> usize {
        self.problem.goal(agent)
    }

    fn distance(&self, agent: usize, slot: usize) -> u32 {
        let (steps, dead_ends) = (self.problem.distance(agent, slot), self.dead_ends);
        if dead_ends.may_go[agent] || steps == FAR {
            return steps;
        }
        match (dead_ends.open_tile(slot), dead_ends.open_tile(self.goal(agent))) {
            (Some(tile), _) => KEEP_OUT + tile.depth,
            (None, Some(home)) => steps.max(home.depth + QUEUE),
            (None, None) => 1,
        }
    }

    fn toll(&self, agent: usize, cost: Cost) -> u64 {
        if self.dead_ends.may_go[agent] { self.problem.toll(agent, cost) } else { 0 }
    }
}
