//! Plans that bring every agent to its goal.

mod dead_ends;
mod improve;
mod lacam;
mod problem;
mod timetable;

use std::collections::HashMap;
use std::fmt;

use self::improve::Improver;
use self::lacam::{Outcome, Search};
use self::problem::{Agents, Problem};
use super::pibt::agent_set::FAR;
use super::search::Status;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::rng::Random;
use crate::base::wording::Wording;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::navigate::search::Map;

/// The tables of all the agents hold at most so many slots, at four bytes each.
const MOST_TABLE_SLOTS: usize = 1 << 29;
/// The streams of a seed.
const SEARCHING: u64 = 0;
const IMPROVING: u64 = 1;

/// Finds moves that bring every agent to its goal with no collision, or finds that there are none.
///
/// On each tick an agent makes one move or waits. A move costs what its terrain or its link does, and a wait costs 1. No
/// two share a position, swap, or cross on a diagonal. The first plan comes as soon as can be, and further work makes it cheaper.
///
/// ```
/// use mazewright::{Grid, Moves, Planner, Point, Status};
///
/// let ring = Grid::from_fn(3, 3, |at| at != Point::new(1, 1))?;
/// let trips = [((0, 2), (1, 2)), ((2, 1), (0, 2))].map(|(start, goal)| (Point::from(start), Point::from(goal)));
/// let mut planner = Planner::new(&ring, Moves::Four, &trips, 0)?;
/// assert_eq!(planner.work(1_000_000)?, Status::Found);
/// assert_eq!(planner.plan().map(|plan| plan.sum_of_costs()), Some(6));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("MAPF", "multi-agent pathfinding", "LaCAM"))]
pub struct Planner<'a> {
    map: MapRef<'a>,
    moves: Moves,
    seed: u64,
    agents: Agents,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Measuring,
    Searching(Box<Search>),
    Improving(Box<Improver>),
    Impossible,
}

/// Every agent's position at every tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Each up to the tick from which it stays on its goal.
    paths: Vec<Vec<Point>>,
    sum_of_costs: u64,
}

impl fmt::Debug for Planner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("status", &self.status()).finish_non_exhaustive()
    }
}

impl<'a> Planner<'a> {
    /// Gets ready to plan for agents that each have a start and a goal. The seed settles every choice by lot.
    ///
    /// It will take four bytes a position for each agent, and up to 256 MB for the search.
    ///
    /// # Errors
    /// If an end is off the map or in a wall, two agents have one start or one goal, the moves do not suit the map, or
    /// those four bytes come to more than 2 GB.
    pub fn new(map: &'a impl Map, moves: Moves, trips: &[(Point, Point)], seed: u64) -> Result<Self> {
        map.in_doubt().map_or(Ok(()), |level| level.check_map_is_settled())?;
        let (map, layout) = (map.map_ref(), map.map_ref().layout());
        map.check_moves(moves)?;
        let starts = slots_of(map, "start", trips.iter().map(|trip| trip.0))?;
        let goals = slots_of(map, "goal", trips.iter().map(|trip| trip.1))?;
        let most = MOST_TABLE_SLOTS / layout.slots();
        if trips.len() > most {
            return Err(Error::too_large(format!(
                "a plan for {} agents on this map would take over 2 GB",
                trips.len()
            ))
            .with_fix(format!("plan for at most {most}, or move them as a crowd")));
        }
        let is_plain = map.grid().is_none_or(|grid| grid.dearest() == 1 && grid.links().all(|(.., cost)| cost <= 1));
        // Every move takes a tick, so a diagonal has no price of its own.
        let moves = if let Moves::Priced(corners, _) = moves { Moves::Eight(corners) } else { moves };
        Ok(Self { map, moves, seed, agents: Agents::new(starts, goals, is_plain), stage: Stage::Measuring })
    }

    /// Works until it [is finished](Self::is_finished), or has looked at about so many more positions. A few million
    /// take a second. The same calls give the same plan on any machine.
    ///
    /// [`Status::GaveUp`] means that it has no plan yet, and more work may find one.
    ///
    /// # Errors
    /// If memory cannot be had, or an agent's route costs 2^29 or more.
    pub fn work(&mut self, budget: u64) -> Result<Status> {
        let mut spent: u64 = 0;
        let graph = &Graph::new(self.map, self.moves);
        while spent < budget && !self.is_finished() {
            spent = spent.saturating_add(self.advance(graph)?);
        }
        Ok(self.status())
    }

    /// Does the next piece of work, and returns how much that was.
    fn advance(&mut self, graph: &Graph<'_>) -> Result<u64> {
        let (count, measured) = (self.agents.goals.len(), self.agents.tables.len());
        let problem = Problem { graph, agents: &self.agents };
        match &mut self.stage {
            Stage::Measuring if measured < count => {
                let work = self.agents.measure_next(graph)?;
                if self.agents.lone_cost(measured) == FAR {
                    self.stage = Stage::Impossible;
                }
                return Ok(work);
            }
            Stage::Measuring => self.stage = Stage::Searching(Search::new(Random::new(self.seed, SEARCHING)).into()),
            Stage::Searching(search) => match search.advance(&problem)? {
                Outcome::Going(work) => return Ok(work),
                Outcome::Impossible => self.stage = Stage::Impossible,
                Outcome::Found(paths) => {
                    self.stage =
                        Stage::Improving(Improver::new(&problem, paths, Random::new(self.seed, IMPROVING)).into());
                }
            },
            Stage::Improving(improver) => return Ok(improver.round(&problem)),
            Stage::Impossible => {}
        }
        Ok(1)
    }

    fn status(&self) -> Status {
        match self.stage {
            Stage::Measuring | Stage::Searching(_) => Status::GaveUp,
            Stage::Improving(_) => Status::Found,
            Stage::Impossible => Status::Unreachable,
        }
    }

    /// Whether more work is of no use: there is no plan, or the plan is at its lower bound, or has long stopped improving.
    pub fn is_finished(&self) -> bool {
        match &self.stage {
            Stage::Measuring | Stage::Searching(_) => false,
            Stage::Improving(improver) => improver.is_done(),
            Stage::Impossible => true,
        }
    }

    /// What the agents' routes would cost if each were alone. `None` until that is known, and if one has no route.
    pub fn lower_bound(&self) -> Option<u64> {
        let costs = (0..self.agents.goals.len()).map(|agent| {
            self.agents.tables.get(agent)?;
            Some(self.agents.lone_cost(agent)).filter(|&cost| cost != FAR).map(u64::from)
        });
        costs.sum()
    }

    /// The cheapest plan so far.
    pub fn plan(&self) -> Option<Plan> {
        let Stage::Improving(improver) = &self.stage else { return None };
        let points = |path: &Vec<u32>| path.iter().map(|&slot| self.map.layout().point(slot as usize)).collect();
        let paths = improver.timetable.paths.iter().map(points).collect();
        Some(Plan { paths, sum_of_costs: self.lower_bound()? + improver.delay })
    }
}

/// Refuses an end where nothing can stand, or that two agents have.
fn slots_of(map: MapRef<'_>, end: &str, positions: impl Iterator<Item = Point>) -> Result<Vec<u32>> {
    let mut agents_on = HashMap::new();
    let mut slots = Vec::new();
    for (agent, at) in positions.enumerate() {
        map.check_open(&format!("agent {agent}'s {end}"), at)?;
        if let Some(other) = agents_on.insert(at, agent) {
            let cause = Wording::by_axes(|axes| {
                format!("agents {other} and {agent} both have the {end} {}", axes.position(at))
            });
            return Err(Error::invalid(cause)
                .at(Place::Map(at))
                .with_fix(format!("give each agent a {end} of its own")));
        }
        slots.push(map.layout().slot(at) as u32);
    }
    Ok(slots)
}

impl Plan {
    /// Each agent's positions, from its start to the tick from which it stays on its goal.
    pub fn paths(&self) -> &[Vec<Point>] {
        &self.paths
    }

    /// Where each agent is at a tick.
    pub fn positions(&self, tick: usize) -> impl Iterator<Item = Point> + '_ {
        self.paths.iter().map(move |path| path[tick.min(path.len() - 1)])
    }

    /// The tick at which the last agent comes to rest.
    pub fn makespan(&self) -> usize {
        self.paths.iter().map(|path| path.len() - 1).max().unwrap_or(0)
    }

    /// What the agents' moves and waits cost. Where every move costs 1, an agent's cost is the tick at which it arrives.
    pub fn sum_of_costs(&self) -> u64 {
        self.sum_of_costs
    }
}
