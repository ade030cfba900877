//! A crowd as it is saved. Its tables are left out, since they follow from the grid.

use serde::{Deserialize, Serialize};

use super::{Agent, Crowd, Member};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::rng::Random;
use crate::base::saved::{Version, damaged, saved_as};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crowd")]
struct Saved {
    version: Version,
    moves: Moves,
    map_size: Option<(u32, u32)>,
    next_id: u64,
    random: Random,
    agents: Vec<SavedAgent>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Agent")]
struct SavedAgent {
    id: Agent,
    at: Point,
    goal: Point,
    waited: u32,
    held: bool,
}

saved_as!(Agent, u64, |agent| agent.0, |id| Ok(Agent(id)));
saved_as!(Crowd, Saved, save, load);

fn save(crowd: &Crowd) -> Saved {
    let agent = |&Member { id, at, goal, waited, is_held, .. }| SavedAgent { id, at, goal, waited, held: is_held };
    Saved {
        version: Version,
        moves: crowd.moves,
        map_size: crowd.map_size,
        next_id: crowd.next_id,
        random: crowd.planner.rng.clone(),
        agents: crowd.members.iter().map(agent).collect(),
    }
}

fn load(saved: Saved) -> Result<Crowd> {
    let ids = saved.agents.iter().map(|agent| agent.id.0).chain([saved.next_id, u64::MAX / 2]);
    if !ids.is_sorted_by(|earlier, later| earlier < later) {
        return Err(damaged("crowd has ids that are out of order"));
    }
    let mut crowd = Crowd::new(saved.moves);
    for SavedAgent { id, at, goal, waited, held } in saved.agents {
        if !crowd.taken.insert(at) {
            return Err(damaged(&format!("crowd has two agents at {at}")));
        }
        crowd.members.push(Member { id, at, goal, waited, is_held: held, guide: 0 });
    }
    crowd.next_id = saved.next_id;
    crowd.map_size = saved.map_size;
    crowd.is_just_loaded = true;
    crowd.planner.rng = saved.random;
    Ok(crowd)
}
