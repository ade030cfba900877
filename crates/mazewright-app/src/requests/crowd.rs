//! A crowd whose agents are plain numbers, for languages that cannot hold an [`Agent`].

use mazewright::{Agent, Crowd, Index, Level, Point};

use crate::error::{Cause, Result};
use crate::options::options;
use crate::values::BodyOptions;

options! {
    /// What kind of unit an agent is.
    pub struct AgentOptions {
        ..body: BodyOptions,
        /// Tiles a step on ground that costs 1, up to 1. With none, any move takes one step.
        speed: Option<f64> = None,
    }
}

/// A crowd, and every agent that it has had. An agent's number is its place among those, so none is used twice.
#[derive(Clone, Debug)]
pub struct Numbered {
    /// The crowd.
    pub crowd: Crowd,
    /// In the order in which they were added.
    pub added: Vec<Agent>,
}

impl Numbered {
    /// Adds an agent, and returns its number. A cost of 1 counts as `scale` on the map.
    ///
    /// # Errors
    /// As [`Crowd::add_as`], or if its speed is out of range.
    pub fn add(
        &mut self,
        map: &Index<Level>,
        [start, goal]: [Point; 2],
        options: &AgentOptions,
        scale: f64,
    ) -> Result<usize> {
        let agent = self.crowd.add_as(map, start, goal, &options.body.moving(self.crowd.moves()))?;
        if let Some(speed) = options.speed {
            self.set_speed(agent, speed, scale).inspect_err(|_| self.crowd.remove(agent))?;
        }
        self.added.push(agent);
        Ok(self.added.len() - 1)
    }

    /// As [`Crowd::set_speed`], in tiles a step on ground that costs `scale`.
    ///
    /// # Errors
    /// If it is not above 0, and at most 1.
    pub fn set_speed(&mut self, agent: Agent, speed: f64, scale: f64) -> Result<()> {
        if !(speed > 0.0 && speed <= 1.0) {
            return Err(Cause::BadSpeed(speed.to_string()).into());
        }
        Ok(self.crowd.set_speed(agent, speed * scale)?)
    }

    /// Where to draw each agent, as x and y by turns.
    pub fn exact_positions(&self) -> Vec<f64> {
        let exact = self.crowd.agents().filter_map(|(agent, _)| self.crowd.exact_position(agent));
        exact.flat_map(<[f64; 2]>::from).collect()
    }

    /// The agent with a number, unless it has been removed.
    pub fn agent(&self, number: usize) -> Option<Agent> {
        self.added.get(number).copied().filter(|&agent| self.crowd.position(agent).is_some())
    }

    /// The numbers of some agents, which must be in the order in which they were added.
    pub fn numbers(&self, agents: impl Iterator<Item = Agent>) -> Vec<usize> {
        let mut added = self.added.iter().enumerate();
        agents.filter_map(|agent| Some(added.find(|&(_, &known)| known == agent)?.0)).collect()
    }
}
