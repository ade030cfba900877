//! A crowd as it is saved. Its tables and windows are left out, since they follow from the grid.

mod marching;

use serde::{Deserialize, Serialize};

use self::marching::{SavedLane, SavedMarch, SavedSnapshot};
use super::Crowd;
use super::member::{Agent, Clocks, Guidance, Member};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::rng::Random;
use crate::base::saved::{damaged, grown_form, newer, saved_as};
use crate::map::unit::Body;
use crate::navigate::derived_maps::DerivedGrids;

const NEWEST_VERSION: u32 = 2;

grown_form! {
    struct Saved as "Crowd" {
        version: Version,
        moves: Moves,
        classic: bool,
        map_size: Option<(u32, u32)>,
        next_id: u64,
        random: Dice,
        idle: u32,
        credit: u64,
        units: Vec<Body>,
        agents: Vec<SavedAgent>,
    } then if version.number > 1 {
        debt: u64,
        clock: u64,
        snapshot: Option<SavedSnapshot>,
        lanes: Vec<SavedLane>,
        marches: Vec<SavedMarch>,
    }
}

/// It is checked before the rest is read. It is 0 if it is missing.
#[derive(Clone, Default)]
struct Version {
    number: u32,
}

/// It is `None` if it is missing.
#[derive(Clone, Default)]
struct Dice(Option<Random>);

saved_as!(Version, u32, |version| version.number, |number| match number {
    1..=NEWEST_VERSION => Ok(Version { number }),
    _ => Err(newer(number, NEWEST_VERSION)),
});
saved_as!(Dice, Random, |dice| dice.0.clone().unwrap_or(Random::new(0, 0)), |random| Ok(Dice(Some(random))));

#[derive(Clone, Serialize, Deserialize)]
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

const GUIDANCE: [(Guidance, &str); 7] = [
    (Guidance::Awaited, "awaited"),
    (Guidance::Table, "table"),
    (Guidance::Route, "route"),
    (Guidance::NoWay, "none"),
    (Guidance::Lane, "lane"),
    (Guidance::Gathering, "gathering"),
    (Guidance::Gathered, "gathered"),
];

saved_as!(Agent, u64, |agent| agent.0, |id| Ok(Agent(id)));
saved_as!(Crowd, Saved, save, load);

fn save(crowd: &Crowd) -> Saved {
    let (lanes, marches) = marching::save(crowd);
    let (debt, clock) = (crowd.guides.budget.debt, crowd.guides.clock);
    let snapshot = crowd.snapshot.as_ref().map(SavedSnapshot::of);
    let is_first_form = marches.is_empty() && snapshot.is_none() && debt == 0 && clock == 0;
    Saved {
        version: Version { number: if is_first_form { 1 } else { NEWEST_VERSION } },
        moves: crowd.moves,
        classic: crowd.guides.is_classic,
        map_size: crowd.map_size,
        next_id: crowd.next_id,
        random: Dice(Some(crowd.stepper.rng.clone())),
        idle: crowd.idle,
        credit: crowd.guides.budget.credit,
        units: crowd.kinds.iter().map(|(unit, _)| unit.clone()).collect(),
        agents: crowd.present().map(save_agent).collect(),
        debt,
        clock,
        snapshot,
        lanes,
        marches,
    }
}

fn save_agent(member: &Member) -> SavedAgent {
    let Member { id, at, goal, kind: unit, is_held: held, nearest, detours, .. } = *member;
    let Clocks { waited, queued, stalled, looked, .. } = member.clocks;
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
    let (Some(random), 1..) = (saved.random.0, saved.version.number) else {
        return Err(damaged("crowd lacks its version or its random numbers"));
    };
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
    crowd.guides.budget.credit = saved.credit;
    crowd.guides.budget.debt = saved.debt;
    crowd.guides.clock = saved.clock.min(u64::MAX / 2);
    crowd.stepper.rng = random;
    crowd.snapshot = saved.snapshot.map(|snapshot| snapshot.load(width, height)).transpose()?;
    marching::load(&mut crowd, saved.lanes, saved.marches)?;
    Ok(crowd)
}

fn load_agent(agent: SavedAgent, units: &[Body]) -> Result<Member> {
    let SavedAgent { id, at, goal, unit, held, guidance, way, nearest, waited, queued, stalled, looked, detours } =
        agent;
    let size = units.get(unit as usize).ok_or_else(|| damaged("crowd has an agent of a unit that it lacks"))?.size;
    let agrees = |guidance| match guidance {
        Guidance::Route => way.first() == Some(&goal),
        Guidance::Awaited => way.is_empty(),
        _ => true,
    };
    let Some((guidance, _)) = GUIDANCE.into_iter().find(|&(known, name)| name == guidance && agrees(known)) else {
        return Err(damaged("crowd has an agent whose guidance does not agree with its way"));
    };
    let clocks = Clocks { waited, queued, stalled, looked, still: 0 };
    Ok(Member { is_held: held, guidance, way, clocks, nearest, detours, ..Member::new(id, at, goal, unit, size) })
}
