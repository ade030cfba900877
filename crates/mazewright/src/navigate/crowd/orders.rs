//! What a strategy game asks of a crowd: orders for groups, speeds, and where to draw each agent.

use super::member::{Guidance, Member};
use super::pace::Pace;
use super::{Agent, Crowd};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::unit::Unit;
use crate::navigate::search::{Map, Query, Sealed};

impl Crowd {
    /// Sends a group to a place. Its members share their searches, move abreast, go round those who stand in their way,
    /// and gather round the goal. There they have [arrived](Self::is_at_goal), and move only to let others by.
    ///
    /// A member that cannot get to the goal, such as a building, goes as near as it can, if that is within 64 tiles.
    ///
    /// ```
    /// use mazewright::{Crowd, Grid, Moves};
    ///
    /// let (grid, mut crowd) = (Grid::new(40, 40)?, Crowd::new(Moves::Four));
    /// let squad = (0..9).map(|x| crowd.add(&grid, (x, 0), (x, 0))).collect::<Result<Vec<_>, _>>()?;
    /// crowd.order(&grid, &squad, (30, 30))?;
    /// while !crowd.has_arrived() {
    ///     crowd.step(&grid)?;
    /// }
    /// assert!(crowd.agents().all(|(_, at)| at.x.abs_diff(30) < 4 && at.y.abs_diff(30) < 4));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is off the map. Nobody is given the order then.
    #[doc(alias("group move", "formation", "rally"))]
    pub fn order(&mut self, map: &impl Map, agents: &[Agent], goal: impl Into<Point>) -> Result<()> {
        let goal = goal.into();
        map.tiles()?.slot_on_map("the goal of the order", goal)?;
        agents.iter().for_each(|&agent| self.send(agent, goal, true));
        Ok(())
    }

    /// Makes an agent's moves take time. In one step it covers a cost of `speed`: that many tiles, on ground that costs
    /// 1. So a diagonal takes longer than a straight move, and a swamp longer than a road. No move takes less than a step.
    ///
    /// While it moves, it holds both the tile that it leaves and the one that it enters. An agent that is given no speed
    /// makes any move in one step.
    ///
    /// # Errors
    /// If the speed is not from 0.0001 to 65,535.
    pub fn set_speed(&mut self, agent: Agent, speed: f64) -> Result<()> {
        let slowness = Pace::slowness_of(speed)?;
        if let Some(index) = self.index_of(agent) {
            self.members[index].pace.slowness = slowness;
        }
        Ok(())
    }

    /// Where to draw an agent, as a column and a row with fractions. It takes a link or a joined edge at once.
    #[doc(alias("interpolate", "lerp"))]
    pub fn exact_position(&self, agent: Agent) -> Option<(f64, f64)> {
        let Member { at, pace, .. } = self.members[self.index_of(agent)?];
        let behind = 1.0 - pace.share_done();
        let between = |from: u32, to: u32| f64::from(to) + (f64::from(from) - f64::from(to)) * behind;
        Some((between(pace.from.x, at.x), between(pace.from.y, at.y)))
    }

    /// Whether an agent is on its goal, or has gathered round the goal of its order, and has finished its move.
    pub fn is_at_goal(&self, agent: Agent) -> bool {
        self.index_of(agent).is_some_and(|index| self.members[index].has_arrived())
    }

    /// The tiles that an agent means to walk, from where it is. Others may make it step aside.
    ///
    /// It is only that tile if the agent has arrived, has no way, or has yet to be told one.
    ///
    /// # Errors
    /// If the map is not the crowd's.
    pub fn route(&mut self, map: &impl Map, agent: Agent) -> Result<Vec<Point>> {
        self.route_on(map, agent)
    }

    fn route_on(&mut self, map: &dyn Sealed, agent: Agent) -> Result<Vec<Point>> {
        self.check_size(map.tiles()?)?;
        let Some(member) = self.index_of(agent).map(|index| &self.members[index]) else { return Ok(Vec::new()) };
        let ahead = member.way.iter().position(|&tile| tile == member.at).unwrap_or(member.way.len());
        let mut route: Vec<Point> =
            std::iter::once(member.at).chain(member.way[..ahead].iter().rev().copied()).collect();
        let rest = match member.guidance {
            Guidance::Table => std::slice::from_ref(&member.goal),
            Guidance::Lane => {
                let lane = &self.guides.lanes.all[member.berth.lane as usize];
                &lane.tiles[lane.legs[member.berth.leg as usize].last..]
            }
            _ => return Ok(route),
        };
        let unit = Unit { moves: self.moves, body: self.kinds[member.kind as usize].0.clone() };
        let query = Query::new(route[route.len() - 1], rest[0]).unit(&unit);
        // It fails where an edit has left an end with no room for the unit.
        if let Some(link) = self.guides.router.other_searcher.find(&map, query).ok().and_then(|answer| answer.route()) {
            route.extend(link.points()[1..].iter().chain(&rest[1..]));
        }
        Ok(route)
    }
}
