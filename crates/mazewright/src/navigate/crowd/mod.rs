//! Many agents on one grid.

mod budget;
mod detours;
mod gathering;
mod groups;
mod guides;
mod lane;
mod lanes;
mod large;
mod maps;
mod march;
mod member;
mod orders;
mod pace;
mod passage;
mod retreat;
mod review;
mod router;
#[cfg(feature = "serde")]
mod saved;
mod scene;
mod snapshot;
mod step;
mod step_agents;
mod table;
mod traffic;
mod window;

use std::collections::HashMap;
use std::fmt;

pub use member::Agent;

use self::guides::Guides;
use self::maps::Maps;
use self::member::{Member, footprint};
use self::snapshot::Snapshot;
use self::step::{Scratch, Step};
use super::derived_maps::DerivedGrids;
use super::pibt::Stepper;
use super::search::{Map, Sealed};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::rng::Random;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::profile::Profile;
use crate::map::unit::{Body, Unit};

/// Steps agents toward their own goals: never two on a tile, and never through each other.
///
/// An agent that has waited longer pushes others out of its way, two that meet in a corridor back up to the nearest
/// junction to pass, and all walk round those that are held. Each step looks only one move ahead, so agents can block
/// each other for ever, though they never collide. [`stuck`](Self::stuck) tells when, and a [`Planner`](crate::Planner)
/// finds a way if there is one.
///
/// ```
/// use mazewright::{Crowd, Grid, Moves, Point};
///
/// let grid = Grid::new(4, 2)?;
/// let mut crowd = Crowd::new(Moves::Four);
/// let east = crowd.add(&grid, (0, 0), (3, 0))?;
/// crowd.add(&grid, (3, 0), (0, 0))?;
/// while !crowd.has_arrived() && crowd.stuck(50).next().is_none() {
///     crowd.step(&grid)?;
/// }
/// assert_eq!(crowd.position(east), Some(Point::new(3, 0)));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("PIBT", "local avoidance", "multi-agent", "swarm"))]
pub struct Crowd {
    moves: Moves,
    /// In the order of their ids.
    members: Vec<Member>,
    /// How many of them have been removed.
    gone: usize,
    next_id: u64,
    /// Each kind of unit that there has been, with the grid as it sees it.
    kinds: Vec<(Body, DerivedGrids)>,
    /// Who is on each tile, or was until it was removed. Filled only when an agent is put down, since stepping does not
    /// need it.
    taken: HashMap<Point, Agent>,
    /// The width and the height of the grid that it was last on.
    map_size: Option<(u32, u32)>,
    /// Whether it was loaded, and has not been on a grid since.
    is_just_loaded: bool,
    /// The steps since anyone came nearer its goal than ever.
    idle: u32,
    guides: Guides,
    snapshot: Option<Snapshot>,
    stepper: Stepper,
    scratch: Scratch,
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
            gone: 0,
            next_id: 0,
            kinds: Vec::new(),
            taken: HashMap::new(),
            map_size: None,
            is_just_loaded: false,
            idle: 0,
            guides: Guides::new(moves, false),
            stepper: Stepper::new(Random::new(0, 0)),
            snapshot: None,
            scratch: Scratch::default(),
        }
    }

    /// A crowd that moves as those of the first release did, and always will, for games that record only their inputs.
    ///
    /// Its agents wait behind held ones, and each goal takes a table of four bytes a tile.
    pub fn classic(moves: Moves) -> Self {
        Self { guides: Guides::new(moves, true), ..Self::new(moves) }
    }

    /// Adds an agent.
    ///
    /// # Errors
    /// If the start is in a wall or has an agent on it, or either end is off the map.
    pub fn add(&mut self, map: &impl Map, start: impl Into<Point>, goal: impl Into<Point>) -> Result<Agent> {
        self.add_unit(map, start, goal, 1, None)
    }

    /// Adds an agent that is this kind of unit. Smaller agents make way for a large one, and cannot push it.
    ///
    /// # Errors
    /// As [`add`](Self::add), or if the unit has other moves than the crowd, or a size that does not suit them.
    pub fn add_as(
        &mut self,
        map: &impl Map,
        start: impl Into<Point>,
        goal: impl Into<Point>,
        unit: &Unit,
    ) -> Result<Agent> {
        self.add_member(map.tiles()?, start.into(), goal.into(), unit.clone())
    }

    /// The same for a unit of this size and profile, with the crowd's moves.
    ///
    /// # Errors
    /// As [`add_as`](Self::add_as).
    pub fn add_unit(
        &mut self,
        map: &impl Map,
        start: impl Into<Point>,
        goal: impl Into<Point>,
        size: u32,
        profile: Option<&Profile>,
    ) -> Result<Agent> {
        self.add_as(map, start, goal, &Unit { moves: self.moves, body: Body { size, profile: profile.cloned() } })
    }

    /// The moves of all its agents.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    fn add_member(&mut self, grid: &Grid, at: Point, goal: Point, Unit { moves, body: unit }: Unit) -> Result<Agent> {
        if moves != self.moves {
            let cause = format!("the unit has {moves} moves, and the crowd {}", self.moves);
            return Err(Error::of_setting(cause, "give it the crowd's moves", &[Setting::Moves]));
        }
        let size = unit.size;
        self.enter(grid)?;
        grid.check_unit(&unit, self.moves)?;
        grid.check_can_stand("the agent's start", at, &unit)?;
        grid.slot_on_map("the agent's goal", goal)?;
        self.take(grid, Agent(self.next_id), (at, size), "start")?;
        let (id, kind) = (Agent(self.next_id), self.kind_of(unit));
        self.next_id += 1;
        self.members.push(Member::new(id, at, goal, kind, size));
        self.idle = 0;
        Ok(id)
    }

    fn kind_of(&mut self, unit: Body) -> u32 {
        let kind = self.kinds.iter().position(|(known, _)| *known == unit).unwrap_or(self.kinds.len());
        if kind == self.kinds.len() {
            self.kinds.push((unit, DerivedGrids::default()));
        }
        kind as u32
    }

    /// Takes an agent off the map. Like the other methods, it does nothing for an agent that is gone.
    pub fn remove(&mut self, agent: Agent) {
        if let Some(index) = self.index_of(agent) {
            self.members[index].is_gone = true;
            self.gone += 1;
            if 2 * self.gone > self.members.len() {
                self.clear_away();
            }
        }
    }

    fn clear_away(&mut self) {
        if std::mem::take(&mut self.gone) > 0 {
            self.members.retain(|member| !member.is_gone);
            self.taken.clear();
        }
    }

    fn present(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| !member.is_gone)
    }

    /// Puts an agent somewhere else, as a spell or a blow might. It keeps its goal.
    ///
    /// # Errors
    /// If it cannot be there, or another agent is. It stays where it was then.
    pub fn place(&mut self, map: &impl Map, agent: Agent, at: impl Into<Point>) -> Result<()> {
        let grid = map.tiles()?;
        let (Some(index), at) = (self.index_of(agent), at.into()) else { return Ok(()) };
        self.enter(grid)?;
        let Member { at: old, size, kind, .. } = self.members[index];
        grid.check_can_stand("the agent's place", at, &self.kinds[kind as usize].0)?;
        self.take(grid, agent, (at, size), "be")?;
        for tile in footprint(grid, old, size) {
            self.taken.remove(&tile);
        }
        self.taken.extend(footprint(grid, at, size).map(|tile| (tile, agent)));
        self.members[index].at = at;
        self.members[index].pace.left = 0;
        self.start_afresh(index);
        Ok(())
    }

    /// Gives an agent a new goal. While its goal cannot be reached, an agent moves only to make way.
    pub fn set_goal(&mut self, agent: Agent, goal: impl Into<Point>) {
        self.send(agent, goal.into(), false);
    }

    #[inline]
    fn send(&mut self, agent: Agent, goal: Point, is_ordered: bool) {
        let Some(index) = self.index_of(agent) else { return };
        let member = &mut self.members[index];
        if (member.goal, member.is_ordered) != (goal, is_ordered) {
            (member.goal, member.is_ordered) = (goal, is_ordered);
            if is_ordered {
                (member.clocks.waited, member.clocks.queued) = (0, 0);
            }
            self.start_afresh(index);
        }
    }

    #[inline]
    fn start_afresh(&mut self, index: usize) {
        self.members[index].forget_the_way();
        self.members[index].clocks.stalled = 0;
        self.members[index].clocks.looked = 0;
        self.members[index].detours = 0;
        self.members[index].least_left = u32::MAX;
        self.idle = 0;
    }

    /// A held agent stays where it is and cannot be pushed.
    ///
    /// Others take a short way round it at once, and a long one when they have come no nearer for eight steps.
    pub fn set_held(&mut self, agent: Agent, is_held: bool) {
        if let Some(index) = self.index_of(agent) {
            self.members[index].is_held = is_held;
        }
    }

    /// Where an agent is. One that has a [speed](Self::set_speed) is on the tile that it is entering.
    pub fn position(&self, agent: Agent) -> Option<Point> {
        self.index_of(agent).map(|index| self.members[index].at)
    }

    /// Where an agent is going.
    pub fn goal(&self, agent: Agent) -> Option<Point> {
        self.index_of(agent).map(|index| self.members[index].goal)
    }

    /// Every agent and its position, in the order they were added.
    pub fn agents(&self) -> impl Iterator<Item = (Agent, Point)> + '_ {
        self.present().map(|member| (member.id, member.at))
    }

    /// Whether every agent is on its goal, or has gathered round the goal of its [order](Self::order).
    pub fn has_arrived(&self) -> bool {
        self.present().all(Member::has_arrived)
    }

    /// The agents that have not arrived, and have come no nearer than ever for so many steps, apart from steps spent held.
    ///
    /// When nobody has, that is all who have not arrived, held ones too. So a crowd that is left to itself has either
    /// arrived or has someone stuck before long. A jam may yet clear: allow for the longest corridor to be backed out of.
    pub fn stuck(&self, steps: u32) -> impl Iterator<Item = Agent> + '_ {
        let is_stuck = move |member: &&Member| !member.has_arrived() && member.clocks.stalled.max(self.idle) >= steps;
        self.present().filter(is_stuck).map(|member| member.id)
    }

    /// Moves every agent by at most one step.
    ///
    /// On an [`Index`](crate::Index) that has been given the agents' units, their routes come from there. An edit that
    /// breaks an agent's way, or may offer a better one, makes it look again, those nearest the edit first. That and the
    /// work for orders is spread over steps, at a few milliseconds each.
    ///
    /// # Errors
    /// If an agent or its goal is off this grid, the moves do not suit it, or the crowd was saved on a grid of another
    /// size. Nobody moves then.
    pub fn step(&mut self, map: &impl Map) -> Result<()> {
        self.step_within(map, u64::MAX)
    }

    /// The same, but spends about so many expansions on all that goes beyond moving the agents: new routes, repairs
    /// after edits, and ways round others. Work that is not a search is priced by its size, so the same calls give the
    /// same moves on every machine.
    ///
    /// Agents that are left wait, and move only to make way, unless they are under orders on an index. What is not enough
    /// for one search adds up over the next steps, and what a step overspends is taken from the next.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_within(&mut self, map: &impl Map, expansions: u64) -> Result<()> {
        self.step_on(map, expansions)
    }

    fn step_on(&mut self, map: &dyn Sealed, expansions: u64) -> Result<()> {
        let (grid, moves) = (map.tiles()?, self.moves);
        self.enter(grid)?;
        self.clear_away();
        self.check_on_map(grid)?;
        let (mut views, mut indexed) = (Vec::new(), Vec::new());
        for (kind, (body, derived_grids)) in (0..).zip(&mut self.kinds) {
            let unit = Unit { moves, body: body.with_no_free_link(grid.link_limits().cheapest) };
            let is_present = self.members.iter().any(|member| member.kind == kind);
            let indexed_view = if is_present { map.indexed_view(&unit)? } else { None };
            if is_present && indexed_view.is_none() {
                derived_grids.refresh(grid, &unit.body, &[], None)?;
            } else {
                *derived_grids = DerivedGrids::default();
            }
            views.push(indexed_view.unwrap_or(derived_grids.seen(grid).positions));
            indexed.push(indexed_view.map(|_| unit));
        }
        let graphs = &views.iter().map(|view| Graph::of_grid(view, moves)).collect::<Vec<_>>();
        let maps = &Maps { map, grid, moves, views: &views, graphs, indexed: &indexed };
        let Self { members, guides, snapshot, stepper, scratch, .. } = self;
        let is_anyone_nearer = Step { maps, members, guides, snapshot, stepper, scratch }.take(expansions)?;
        self.idle = if is_anyone_nearer { 0 } else { self.idle.saturating_add(1) };
        self.taken.clear();
        Ok(())
    }

    /// Makes sure that a crowd that was loaded is from a grid like this. Whatever was saved with that grid passes.
    ///
    /// # Errors
    /// If the crowd was last on a grid of another size, or one agent is on another.
    pub fn check_loaded(&self, map: &impl Map) -> Result<()> {
        let grid = map.tiles()?;
        self.check_size(grid)?;
        self.tiles_taken(grid).map(drop)
    }

    /// Makes sure that every agent could be added where it is now.
    ///
    /// A crowd that fails may still [`step`](Self::step), which lets an agent walk out of a door that has closed on it.
    /// So after loading, use [`check_loaded`](Self::check_loaded).
    ///
    /// # Errors
    /// If the crowd was last on a grid of another size, an agent is in a wall or on another, or a goal is off the map.
    pub fn check(&self, map: &impl Map) -> Result<()> {
        let grid = map.tiles()?;
        self.check_loaded(grid)?;
        self.check_on_map(grid)?;
        for member in self.present() {
            grid.check_can_stand("an agent at", member.at, &self.kinds[member.kind as usize].0)?;
        }
        grid.check_moves(self.moves)
    }

    fn check_on_map(&self, grid: &Grid) -> Result<()> {
        for member in self.present() {
            grid.slot_on_map("an agent at", member.at)?;
            grid.slot_on_map("an agent's goal", member.goal)?;
        }
        Ok(())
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
            self.check_loaded(grid)?;
            self.is_just_loaded = false;
        }
        let size = Some((grid.width(), grid.height()));
        if std::mem::replace(&mut self.map_size, size) != size {
            for member in &mut self.members {
                member.forget_the_way();
                member.pace.left = 0;
            }
            self.snapshot = None;
            self.guides.lanes = Default::default();
            self.taken.clear();
        }
        Ok(())
    }

    /// Gives an agent the tiles under it, unless another has one.
    fn take(&mut self, grid: &Grid, agent: Agent, (at, size): (Point, u32), verb: &str) -> Result<()> {
        if self.taken.is_empty() {
            self.taken = self.tiles_taken(grid)?;
        }
        let is_taken =
            |tile: &Point| self.taken.get(tile).is_some_and(|&other| other != agent && self.index_of(other).is_some());
        if let Some(tile) = footprint(grid, at, size).find(is_taken) {
            return Err(shared_tile(tile, verb));
        }
        self.taken.extend(footprint(grid, at, size).map(|tile| (tile, agent)));
        Ok(())
    }

    fn tiles_taken(&self, grid: &Grid) -> Result<HashMap<Point, Agent>> {
        let mut taken = HashMap::new();
        for member in self.present() {
            if let Some(tile) =
                footprint(grid, member.at, member.size).find(|&tile| taken.insert(tile, member.id).is_some())
            {
                return Err(shared_tile(tile, "be"));
            }
        }
        Ok(taken)
    }

    #[inline]
    fn index_of(&self, agent: Agent) -> Option<usize> {
        // Until an agent is removed, an id is its own index.
        let in_place = self.members.get(agent.0 as usize).is_some_and(|member| member.id == agent);
        let index = match in_place {
            true => agent.0 as usize,
            false => self.members.binary_search_by_key(&agent, |member| member.id).ok()?,
        };
        (!self.members[index].is_gone).then_some(index)
    }
}

fn shared_tile(tile: Point, verb: &str) -> Error {
    let cause = Wording::by_axes(|axes| format!("two agents cannot both {verb} at {}", axes.position(tile)));
    Error::invalid(cause).at(Place::Map(tile)).with_fix("give each agent a tile of its own")
}
