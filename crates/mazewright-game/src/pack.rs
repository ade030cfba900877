//! The monsters of a level together. They move as a crowd, so they never overlap.

use mazewright::{Agent, Crowd, Field, Grid, Moves, Point, Random};

use crate::Result;
use crate::game::TICKS_PER_SECOND;
use crate::monster::{EARSHOT, Monster, Mood, Senses};
use crate::stage::Stage;

const BANISHED_TICKS: u32 = 10 * TICKS_PER_SECOND;
const FLEEING_RANGE: u64 = 30;

#[derive(Clone, Debug)]
pub(crate) struct Pack {
    /// The level's map with the haven walled up.
    grid: Grid,
    members: Vec<(Monster, Presence)>,
    /// A classic one, since a replay stores only the inputs.
    crowd: Crowd,
    hearing: Field,
    fear: Field,
    random: Random,
}

#[derive(Clone, Copy, Debug)]
enum Presence {
    Here(Agent),
    /// Caught by the player, and away for so many more ticks.
    Banished(u32),
}

impl Pack {
    pub(crate) fn new(stage: &Stage, random: Random) -> Result<Self> {
        let mut grid = stage.grid.clone();
        stage.haven.iter().try_for_each(|&at| grid.set_open(at, false))?;
        let members = stage.monsters.iter().map(|monster| (monster.clone(), Presence::Banished(0))).collect();
        let hearing = Field::new(Moves::Four).range(EARSHOT);
        let fear = Field::new(Moves::Four).range(FLEEING_RANGE);
        let mut pack = Self { grid, members, crowd: Crowd::classic(Moves::Four), hearing, fear, random };
        pack.reset()?;
        Ok(pack)
    }

    /// Puts every monster back where it began.
    pub(crate) fn reset(&mut self) -> Result<()> {
        self.crowd = Crowd::classic(Moves::Four);
        for (monster, presence) in &mut self.members {
            monster.reset();
            *presence = Presence::Here(self.crowd.add(&self.grid, monster.at, monster.goal)?);
        }
        Ok(())
    }

    pub(crate) fn monsters(&self) -> impl Iterator<Item = &Monster> {
        self.members.iter().filter(|(_, presence)| matches!(presence, Presence::Here(_))).map(|(monster, _)| monster)
    }

    pub(crate) fn open(&mut self, door: Point) -> Result<()> {
        Ok(self.grid.set_open(door, true)?)
    }

    pub(crate) fn banish(&mut self, at: Point) {
        for (_, presence) in self.members.iter_mut().filter(|(monster, _)| monster.at == at) {
            if let Presence::Here(agent) = *presence {
                self.crowd.remove(agent);
                *presence = Presence::Banished(BANISHED_TICKS);
            }
        }
    }

    /// Lets each monster think, and moves those whose step is due.
    pub(crate) fn tick(&mut self, tick: u64, player: Point, ahead: Point, are_afraid: bool) -> Result<()> {
        let pursuers = if self.grid.is_open(player) { vec![player] } else { Vec::new() };
        let heard = self.hearing.toward(&self.grid, &pursuers)?;
        let steps_to_player = |at: Point| heard.cost(at).map(|cost| cost.straight());
        let senses = Senses { grid: &self.grid, player, ahead, steps_to_player: &steps_to_player };
        let mut is_anyone_due = false;
        for (monster, presence) in &mut self.members {
            let is_post_free = || {
                steps_to_player(monster.beat[0]).is_none() && self.crowd.agents().all(|(_, at)| at != monster.beat[0])
            };
            match *presence {
                Presence::Banished(0) if !are_afraid && is_post_free() => {
                    monster.reset();
                    *presence = Presence::Here(self.crowd.add(&self.grid, monster.at, monster.goal)?);
                }
                Presence::Banished(ticks) => *presence = Presence::Banished(ticks.saturating_sub(1)),
                Presence::Here(agent) => {
                    if are_afraid {
                        let escape = self.fear.away_from(&self.grid, &pursuers)?;
                        let away = escape.next(monster.at).filter(|&next| next != player);
                        monster.mood = Mood::Fleeing;
                        monster.goal = away.unwrap_or(monster.at);
                    } else {
                        monster.think(&senses, &mut self.random);
                    }
                    let is_due = monster.is_due(tick);
                    is_anyone_due |= is_due;
                    self.crowd.set_goal(agent, monster.goal);
                    self.crowd.set_held(agent, !is_due);
                }
            }
        }
        if is_anyone_due {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.crowd.step(&self.grid)?;
        for (monster, presence) in &mut self.members {
            if let Presence::Here(agent) = *presence {
                monster.at = self.crowd.position(agent).unwrap_or(monster.at);
            }
        }
        Ok(())
    }
}
