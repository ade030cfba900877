//! Many agents, moved a step at a time.

use mazewright_app::Movement;
use mazewright_app::crowd::Numbered;
use mazewright_wasm_shared::refusal::{Refusal, Result};
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::{flat, from_json, to_json};
use wasm_bindgen::prelude::*;

use crate::board::Board;

#[wasm_bindgen]
pub struct Members(Numbered);

impl Members {
    fn agent(&self, number: u32) -> Result<mazewright::Agent> {
        let missing = || Refusal::of_value(&format!("the crowd has no agent {number}; use a number that add() gave"));
        self.0.agent(number as usize).ok_or_else(missing)
    }
}

#[wasm_bindgen]
impl Members {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Board, rules: &Rules) -> Result<Members> {
        let crowd = mazewright::Crowd::new(options::<Movement>(rules)?.on(board.0.level()));
        Ok(Self(Numbered { crowd, added: Vec::new() }))
    }

    pub fn load(saved: &str, board: &Board) -> Result<Members> {
        let (crowd, added): (mazewright::Crowd, _) = from_json(saved)?;
        crowd.check_loaded(&board.0)?;
        Ok(Self(Numbered { crowd, added }))
    }

    pub fn save(&self) -> Result<String> {
        to_json(&(&self.0.crowd, &self.0.added))
    }

    pub fn add(&mut self, board: &Board, x: u32, y: u32, goal_x: u32, goal_y: u32, rules: &Rules) -> Result<usize> {
        Ok(self.0.add(&board.0, [(x, y).into(), (goal_x, goal_y).into()], &options(rules)?, board.0.level().scale())?)
    }

    pub fn order(&mut self, board: &Board, numbers: &[u32], x: u32, y: u32) -> Result<()> {
        let agents: Vec<_> = numbers.iter().map(|&number| self.agent(number)).collect::<Result<_>>()?;
        Ok(self.0.crowd.order(&board.0, &agents, (x, y))?)
    }

    pub fn set_speed(&mut self, board: &Board, number: u32, speed: f64) -> Result<()> {
        Ok(self.0.set_speed(self.agent(number)?, speed, board.0.level().scale())?)
    }

    pub fn is_at_goal(&self, number: u32) -> Result<bool> {
        Ok(self.0.crowd.is_at_goal(self.agent(number)?))
    }

    pub fn route(&mut self, board: &Board, number: u32) -> Result<Vec<u32>> {
        Ok(flat(self.0.crowd.route(&board.0, self.agent(number)?)?))
    }

    pub fn exact_positions(&self) -> Vec<f64> {
        self.0.exact_positions()
    }

    pub fn remove(&mut self, number: u32) -> Result<()> {
        self.0.crowd.remove(self.agent(number)?);
        Ok(())
    }

    pub fn place(&mut self, board: &Board, number: u32, x: u32, y: u32) -> Result<()> {
        Ok(self.0.crowd.place(&board.0, self.agent(number)?, (x, y))?)
    }

    pub fn set_goal(&mut self, number: u32, x: u32, y: u32) -> Result<()> {
        self.0.crowd.set_goal(self.agent(number)?, (x, y));
        Ok(())
    }

    pub fn set_held(&mut self, number: u32, is_held: bool) -> Result<()> {
        self.0.crowd.set_held(self.agent(number)?, is_held);
        Ok(())
    }

    pub fn position(&self, number: u32) -> Result<Vec<u32>> {
        Ok(flat(self.0.crowd.position(self.agent(number)?)))
    }

    pub fn agents(&self) -> Vec<usize> {
        self.0.numbers(self.0.crowd.agents().map(|(agent, _)| agent))
    }

    pub fn positions(&self) -> Vec<u32> {
        flat(self.0.crowd.agents().map(|(_, at)| at))
    }

    pub fn has_arrived(&self) -> bool {
        self.0.crowd.has_arrived()
    }

    pub fn stuck(&self, steps: u32) -> Vec<usize> {
        self.0.numbers(self.0.crowd.stuck(steps))
    }

    pub fn step(&mut self, board: &Board, budget: Option<u32>) -> Result<()> {
        Ok(self.0.crowd.step_within(&board.0, budget.map_or(u64::MAX, u64::from))?)
    }
}
