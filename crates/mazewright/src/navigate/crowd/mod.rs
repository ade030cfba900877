//! Many agents on one grid.

mod guides;
mod pibt;
#[cfg(feature = "serde")]
mod saved;
mod seats;
mod swap;

use std::collections::BTreeSet;
use std::fmt;

use self::guides::Guides;
use self::pibt::Planner;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::wording::Wording;
use crate::map::either::with_tiles;
use crate::map::grid::Grid;

/// Steps agents toward their own goals: never two on a tile, and never through each other.
///
/// An agent that has waited longer pushes others out of its way, and two that meet in a corridor back up to the nearest
/// junction to pass. Where every step lies on some loop, jams clear. In a long dead end, or a corridor with no
/// junction, agents may block each other for ever, though they never collide.
///
/// Agents with the same goal share one table of distances, which takes four bytes a tile.
///
/// ```
/// use mazewright::{Crowd, Grid, Moves, Point};
///
/// let grid = Grid::new(4, 2)?;
/// let mut crowd = Crowd::new(Moves::Four);
/// let east = crowd.add(&grid, (0, 0), (3, 0))?;
/// crowd.add(&grid, (3, 0), (0, 0))?;
/// while !crowd.has_arrived() {
///     crowd.step(&grid)?;
/// }
/// assert_eq!(crowd.position(east), Some(Point::new(3, 0)));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Crowd {
    moves: Moves,
    /// In the order of their ids.
    members: Vec<Member>,
    next_id: u64,
    /// Where the members stand. Filled only when an agent is added, since stepping does not need it.
    taken: BTreeSet<Point>,
    /// The width and the height of the grid that it was last on.
    map_size: Option<(u32, u32)>,
    /// Whether it was loaded, and has not been on a grid since.
    is_just_loaded: bool,
    guides: Guides,
    planner: Planner,
}

/// Names an agent of a [`Crowd`]. A name is never used again after its agent is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Agent(u64);

#[derive(Clone, Copy, Debug)]
struct Member {
    id: Agent,
    at: Point,
    goal: Point,
    /// The steps since it was last on its goal, which is its priority.
    waited: u32,
    is_held: bool,
    /// Which table of distances leads to its goal.
    guide: usize,
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.agents()).finish()
    }
}

impl Crowd {
    /// A crowd with nobody in it. It moves the same way each time it is given the same calls.
    pub fn new(moves: Moves) -> Self {
        Self {
            moves,
            members: Vec::new(),
            next_id: 0,
            taken: BTreeSet::new(),
            map_size: None,
            is_just_loaded: false,
            guides: Guides::new(moves),
            planner: Planner::new(),
        }
    }

    /// Adds an agent.
    ///
    /// # Errors
    /// If the start is in a wall or has an agent on it, or either end is off the map.
    pub fn add(&mut self, grid: &Grid, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Agent> {
        let (at, goal) = (start.into(), goal.into());
        self.enter(grid)?;
        grid.open_slot("the agent's start", at)?;
        grid.slot_on_map("the agent's goal", goal)?;
        if self.taken.is_empty() {
            self.taken.extend(self.members.iter().map(|member| member.at));
        }
        if !self.taken.insert(at) {
            let cause = Wording::by_axes(|axes| format!("two agents cannot both start at {}", axes.position(at)));
            return Err(Error::invalid(cause).at(Place::Map(at)).with_fix("give each agent a tile of its own"));
        }
        let id = Agent(self.next_id);
        self.next_id += 1;
        self.members.push(Member { id, at, goal, waited: 0, is_held: false, guide: 0 });
        Ok(id)
    }

    /// Takes an agent off the map. Like the other methods, it does nothing for an agent that is gone.
    pub fn remove(&mut self, agent: Agent) {
        if let Some(index) = self.index_of(agent) {
            self.taken.remove(&self.members.remove(index).at);
        }
    }

    /// Gives an agent a new goal. While its goal cannot be reached, an agent moves only to make way.
    pub fn set_goal(&mut self, agent: Agent, goal: impl Into<Point>) {
        if let Some(index) = self.index_of(agent) {
            self.members[index].goal = goal.into();
        }
    }

    /// A held agent stays where it is and cannot be pushed. Hold a slow agent on the steps that it sits out.
    pub fn set_held(&mut self, agent: Agent, is_held: bool) {
        if let Some(index) = self.index_of(agent) {
            self.members[index].is_held = is_held;
        }
    }

    /// Where an agent is.
    pub fn position(&self, agent: Agent) -> Option<Point> {
        self.index_of(agent).map(|index| self.members[index].at)
    }

    /// Every agent and its position, in the order they were added.
    pub fn agents(&self) -> impl Iterator<Item = (Agent, Point)> + '_ {
        self.members.iter().map(|member| (member.id, member.at))
    }

    /// Whether every agent is on its goal.
    pub fn has_arrived(&self) -> bool {
        self.members.iter().all(|member| member.at == member.goal)
    }

    /// Moves every agent by at most one step.
    ///
    /// # Errors
    /// If an agent or its goal is off this grid, the moves do not suit it, or the crowd was saved on a grid of another
    /// size. Nobody moves then.
    pub fn step(&mut self, grid: &Grid) -> Result<()> {
        self.enter(grid)?;
        for member in &self.members {
            grid.slot_on_map("an agent at", member.at)?;
            grid.slot_on_map("an agent's goal", member.goal)?;
        }
        self.guides.assign(grid, &mut self.members)?;
        let destinations =
            with_tiles!(grid, self.moves, |graph| self.planner.plan(graph, &self.members, &self.guides))?;
        for (member, &slot) in self.members.iter_mut().zip(destinations) {
            member.at = grid.layout().point(slot as usize);
            let is_on_its_way = (1..guides::FAR).contains(&self.guides.distance(member, slot as usize));
            member.waited = if is_on_its_way { member.waited.saturating_add(1) } else { 0 };
        }
        self.taken.clear();
        Ok(())
    }

    /// Makes sure that the crowd belongs on a grid, as after loading the two.
    ///
    /// It is stricter than [`step`](Self::step), which lets an agent walk out of a door that has closed on it.
    ///
    /// # Errors
    /// If the crowd was last on a grid of another size, an agent is in a wall, or a goal is off the map.
    pub fn check(&self, grid: &Grid) -> Result<()> {
        self.check_size(grid)?;
        for member in &self.members {
            grid.open_slot("an agent at", member.at)?;
            grid.slot_on_map("an agent's goal", member.goal)?;
        }
        grid.check_moves(self.moves)
    }

    fn check_size(&self, grid: &Grid) -> Result<()> {
        let size = (grid.width(), grid.height());
        let Some((width, height)) = self.map_size.filter(|&last| last != size) else { return Ok(()) };
        let cause = Wording::by_axes(|axes| {
            format!(
                "the crowd is from a {} map, and this one is {}",
                axes.size(width, height),
                axes.size(size.0, size.1)
            )
        });
        Err(Error::invalid(cause).with_fix("load it with the grid that it was saved with"))
    }

    fn enter(&mut self, grid: &Grid) -> Result<()> {
        grid.check_moves(self.moves)?;
        if self.is_just_loaded {
            self.check_size(grid)?;
            self.is_just_loaded = false;
        }
        self.map_size = Some((grid.width(), grid.height()));
        Ok(())
    }

    fn index_of(&self, agent: Agent) -> Option<usize> {
        // Until an agent is removed, an id is its own index.
        let in_place = self.members.get(agent.0 as usize).is_some_and(|member| member.id == agent);
        if in_place {
            Some(agent.0 as usize)
        } else {
            self.members.binary_search_by_key(&agent, |member| member.id).ok()
        }
    }
}
