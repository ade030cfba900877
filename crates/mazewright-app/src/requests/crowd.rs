//! A crowd whose agents are plain numbers, for languages that cannot hold an [`Agent`].

use mazewright::{Agent, Crowd};

/// A crowd, and every agent that it has had. An agent's number is its place among those, so none is used twice.
#[derive(Clone, Debug)]
pub struct Numbered {
    /// The crowd.
    pub crowd: Crowd,
    /// In the order in which they were added.
    pub added: Vec<Agent>,
}

impl Numbered {
    /// Gives the next number to an agent that has just been added to the crowd.
    pub fn number(&mut self, agent: Agent) -> usize {
        self.added.push(agent);
        self.added.len() - 1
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
