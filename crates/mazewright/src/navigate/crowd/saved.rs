//! A crowd as it is saved. Its tables are left out, since they follow from the grid.

use serde::{Deserialize, Serialize};

use super::Crowd;
use super::member::{Agent, Clocks, Guidance, Member};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::rng::Random;
use crate::base::saved::{Version, damaged, saved_as};
use crate::map::unit::Body;
use crate::navigate::derived_maps::DerivedGrids;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crowd")]
struct Saved {
    version: Version,
    moves: Moves,
    classic: bool,
    map_size: Option<(u32, u32)>,
    next_id: u64,
    random: Random,
    idle: u32,
    credit: u64,
    units: Vec<Body>,
    agents: Vec<SavedAgent>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Agent")]
struct SavedAgent {
    id: Agent,
    at: Point,
    goal: Point,
    unit: u32,
    held: bool,
    guidance: String,
    way: Vec<Point>,
    nearest: (Point, u32),
    waited: u32,
    queued: u32,
    stalled: u32,
    looked: u32,
    detours: u8,
}

const GUIDANCE: [(Guidance, &str); 4] =
    [(Guidance::Awaited, "awaited"), (Guidance::Table, "table"), (Guidance::Route, "route"), (Guidance::NoWay, "none")];

saved_as!(Agent, u64, |agent| agent.0, |id| Ok(Agent(id)));
saved_as!(Crowd, Saved, save, load);

fn save(crowd: &Crowd) -> Saved {
    Saved {
        version: Version,
        moves: crowd.moves,
        classic: crowd.guides.is_classic,
        map_size: crowd.map_size,
        next_id: crowd.next_id,
        random: crowd.stepper.rng.clone(),
        idle: crowd.idle,
        credit: crowd.guides.credit,
        units: crowd.kinds.iter().map(|(unit, _)| unit.clone()).collect(),
        agents: crowd.members.iter().map(save_agent).collect(),
    }
}

fn save_agent(member: &Member) -> SavedAgent {
    let Member { id, at, goal, kind: unit, is_held: held, nearest, detours, .. } = *member;
    let Clocks { waited, queued, stalled, looked } = member.clocks;
    let guidance = GUIDANCE[member.guidance as usize].1.into();
    SavedAgent {
        id,
        at,
        goal,
        unit,
        held,
        guidance,
        way: member.way.clone(),
        detours,
        nearest,
        waited,
        queued,
        looked,
        stalled,
    }
}

fn load(saved: Saved) -> Result<Crowd> {
    let ids = saved.agents.iter().map(|agent| agent.id.0).chain([saved.next_id, u64::MAX / 2]);
    if !ids.is_sorted_by(|earlier, later| earlier < later) {
        return Err(damaged("crowd has ids that are out of order"));
    }
    let (width, height) = saved.map_size.unwrap_or_default();
    // Where the edges are joined, a unit can be wider than its map.
    let fits = |unit: &Body| unit.size == 1 || unit.size > 1 && saved.moves.stagger().is_none();
    if !saved.units.iter().all(fits) {
        return Err(damaged("crowd has a unit whose size does not suit its map"));
    }
    let mut crowd = if saved.classic { Crowd::classic(saved.moves) } else { Crowd::new(saved.moves) };
    for agent in saved.agents {
        // An agent that is being brought to a smaller map can be off it, and has come nowhere yet.
        let nearest = Some(&agent.nearest.0).filter(|&&nearest| nearest != agent.at);
        if !agent.way.iter().chain(nearest).all(|at| at.x < width && at.y < height) {
            return Err(damaged("crowd has an agent whose way is off its map"));
        }
        crowd.members.push(load_agent(agent, &saved.units)?);
    }
    crowd.kinds = saved.units.into_iter().map(|unit| (unit, DerivedGrids::default())).collect();
    crowd.next_id = saved.next_id;
    crowd.map_size = saved.map_size;
    crowd.is_just_loaded = true;
    crowd.idle = saved.idle;
    crowd.guides.credit = saved.credit;
    crowd.stepper.rng = saved.random;
    Ok(crowd)
}

fn load_agent(agent: SavedAgent, units: &[Body]) -> Result<Member> {
    let SavedAgent { id, at, goal, unit, held, guidance, way, nearest, waited, queued, stalled, looked, detours } =
        agent;
    let size = units.get(unit as usize).ok_or_else(|| damaged("crowd has an agent of a unit that it lacks"))?.size;
    let agrees = |guidance| match guidance {
        Guidance::Route => way.first() == Some(&goal),
        Guidance::Table => true,
        Guidance::Awaited | Guidance::NoWay => way.is_empty(),
    };
    let Some((guidance, _)) = GUIDANCE.into_iter().find(|&(known, name)| name == guidance && agrees(known)) else {
        return Err(damaged("crowd has an agent whose guidance does not agree with its way"));
    };
    let clocks = Clocks { waited, queued, stalled, looked };
    Ok(Member { is_held: held, guidance, way, clocks, nearest, detours, ..Member::new(id, at, goal, unit, size) })
}
