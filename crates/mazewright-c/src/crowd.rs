//! Many agents, moved a step at a time.

use std::sync::{Mutex, MutexGuard};

use mazewright::{Agent, Crowd, Unit};

use crate::boundary::{Changed, Out, Result, answer, call, invalid, list, listing, lock, make, mw_status};
use crate::grid::{mw_grid, read, saved_text};
use crate::unit::{mw_unit, or_usual};
use crate::values::{NOWHERE, limit, mw_point, whole};

/// Agents that move at once and never share a tile. Calls on one crowd take turns.
pub struct mw_crowd(Mutex<Crowd>);

/// Names an agent of a crowd. A name is never used again, and lasts through saving and loading.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mw_agent {
    /// Its number, which counts from 0 as agents are added.
    pub id: u64,
}

/// How an agent stands.
#[repr(C)]
pub struct mw_agent_state {
    /// Which it is.
    pub agent: mw_agent,
    /// The tile that it is on, or is entering.
    pub at: mw_point,
    /// Where it is going.
    pub goal: mw_point,
    /// The column to draw it in, with a fraction while it is between two tiles.
    pub x: f64,
    /// The row to draw it in.
    pub y: f64,
    /// Whether it is on its goal, or has gathered round that of its order.
    pub has_arrived: bool,
}

fn take(crowd: Option<&mw_crowd>) -> Result<MutexGuard<'_, Crowd>> {
    lock("the crowd", crowd.map(|crowd| &crowd.0))
}

impl From<Agent> for mw_agent {
    fn from(agent: Agent) -> Self {
        Self { id: agent.into() }
    }
}

impl mw_agent {
    fn of(self, crowd: &Crowd) -> Result<Agent> {
        let known = Some(Agent::from(self.id)).filter(|&agent| crowd.position(agent).is_some());
        known.ok_or_else(|| invalid(format!("the crowd has no agent {}", self.id)))
    }
}

fn state(crowd: &Crowd, agent: Agent) -> mw_agent_state {
    let [at, goal] = [crowd.position(agent), crowd.goal(agent)].map(|at| at.map_or(NOWHERE, Into::into));
    let (x, y) = crowd.exact_position(agent).unwrap_or_default();
    mw_agent_state { agent: agent.into(), at, goal, x, y, has_arrived: crowd.is_at_goal(agent) }
}

fn change(
    crowd: Option<&mw_crowd>,
    agent: mw_agent,
    change: impl FnOnce(&mut Crowd, Agent) -> Result<()>,
) -> mw_status {
    call(|| {
        let mut crowd = take(crowd)?;
        let agent = agent.of(&crowd)?;
        change(&mut crowd, agent)
    })
}

/// Makes an empty crowd. All its agents have this unit's moves.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_new(unit: Option<&mw_unit>, crowd: Out<Option<Box<mw_crowd>>>) -> mw_status {
    make(crowd, || Ok(mw_crowd(Mutex::new(Crowd::new(or_usual(unit).moves())))))
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_free(crowd: Option<Box<mw_crowd>>) {
    drop(crowd);
}

/// Adds an agent on a free tile. Here a null unit is one of a single tile, with the crowd's moves.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_add(
    crowd: Changed<mw_crowd>,
    grid: Option<&mw_grid>,
    start: mw_point,
    goal: mw_point,
    unit: Option<&mw_unit>,
    agent: Out<mw_agent>,
) -> mw_status {
    answer(agent, || {
        let (mut crowd, index) = (take(crowd)?, read(grid)?);
        let (start, goal) = (start.on("the start", index.grid())?, goal.on("the goal", index.grid())?);
        let unit = unit.map_or_else(|| Unit::new(crowd.moves()), |_| or_usual(unit).clone());
        Ok(crowd.add_as(&*index, start, goal, &unit)?.into())
    })
}

/// Removes an agent.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_remove(crowd: Changed<mw_crowd>, agent: mw_agent) -> mw_status {
    change(crowd, agent, |crowd, agent| {
        crowd.remove(agent);
        Ok(())
    })
}

/// Puts an agent on another free tile at once.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_place(
    crowd: Changed<mw_crowd>,
    grid: Option<&mw_grid>,
    agent: mw_agent,
    at: mw_point,
) -> mw_status {
    change(crowd, agent, |crowd, agent| {
        let index = read(grid)?;
        Ok(crowd.place(&*index, agent, at.on("the position", index.grid())?)?)
    })
}

/// Sends one agent somewhere. That takes it out of any order.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_set_goal(
    crowd: Changed<mw_crowd>,
    grid: Option<&mw_grid>,
    agent: mw_agent,
    goal: mw_point,
) -> mw_status {
    change(crowd, agent, |crowd, agent| {
        crowd.set_goal(agent, goal.on("the goal", read(grid)?.grid())?);
        Ok(())
    })
}

/// Sends a group somewhere, as an army: it walks abreast, and gathers round the goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_order(
    crowd: Changed<mw_crowd>,
    grid: Option<&mw_grid>,
    agents: *const mw_agent,
    agent_count: usize,
    goal: mw_point,
) -> mw_status {
    call(|| {
        let (mut crowd, index) = (take(crowd)?, read(grid)?);
        let agents = unsafe { list("the list of agents", agents, agent_count) }?;
        let agents: Vec<Agent> = agents.iter().map(|agent| agent.of(&crowd)).collect::<Result<_>>()?;
        Ok(crowd.order(&*index, &agents, goal.on("the goal", index.grid())?)?)
    })
}

/// Makes an agent's moves take time: in one step it covers this much cost. With no speed, any move takes one step.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_set_speed(crowd: Changed<mw_crowd>, agent: mw_agent, speed: f64) -> mw_status {
    change(crowd, agent, |crowd, agent| Ok(crowd.set_speed(agent, speed)?))
}

/// Makes an agent stay put, so that others go round it, or lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_set_held(crowd: Changed<mw_crowd>, agent: mw_agent, is_held: bool) -> mw_status {
    change(crowd, agent, |crowd, agent| {
        crowd.set_held(agent, is_held);
        Ok(())
    })
}

/// Moves every agent by at most one step. A `budget` other than 0 limits the work of finding their ways, at about 40,000
/// to a millisecond.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_step(crowd: Changed<mw_crowd>, grid: Option<&mw_grid>, budget: i32) -> mw_status {
    call(|| Ok(take(crowd)?.step_within(&*read(grid)?, limit("a budget", budget)?)?))
}

/// Says how one agent stands.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_agent(crowd: Option<&mw_crowd>, agent: mw_agent, found: Out<mw_agent_state>) -> mw_status {
    answer(found, || {
        let crowd = take(crowd)?;
        Ok(state(&crowd, agent.of(&crowd)?))
    })
}

/// Says how every agent stands, in the order in which they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_agents(
    crowd: Option<&mw_crowd>,
    states: *mut mw_agent_state,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((states, capacity, count), |states| {
            let crowd = take(crowd)?;
            states.of(crowd.agents().map(|(agent, _)| state(&crowd, agent)))
        })
    }
}

/// Says whether every agent has arrived.
#[unsafe(no_mangle)]
pub extern "C" fn mw_crowd_has_arrived(crowd: Option<&mw_crowd>, has_arrived: Out<bool>) -> mw_status {
    answer(has_arrived, || Ok(take(crowd)?.has_arrived()))
}

/// Lists the agents that have come no nearer to their goals for so many steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_stuck(
    crowd: Option<&mw_crowd>,
    steps: i32,
    agents: *mut mw_agent,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe { listing((agents, capacity, count), |agents| agents.of(take(crowd)?.stuck(whole("the steps", steps)?))) }
}

/// Lists the tiles that an agent means to walk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_path(
    crowd: Changed<mw_crowd>,
    grid: Option<&mw_grid>,
    agent: mw_agent,
    path: *mut mw_point,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((path, capacity, count), |path| {
            let (mut crowd, index) = (take(crowd)?, read(grid)?);
            let agent = agent.of(&crowd)?;
            path.of(crowd.route(&*index, agent)?)
        })
    }
}

/// Writes a crowd as JSON. Loaded with its map, it goes on exactly as if it had not stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_save(
    crowd: Option<&mw_crowd>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe { listing((bytes, capacity, count), |saved| saved.of(serde_json::to_vec(&*take(crowd)?)?)) }
}

/// Makes a crowd from what `mw_crowd_save` wrote. It is refused if it does not suit the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_crowd_load(
    bytes: *const u8,
    count: usize,
    grid: Option<&mw_grid>,
    crowd: Out<Option<Box<mw_crowd>>>,
) -> mw_status {
    make(crowd, || {
        let index = read(grid)?;
        let crowd: Crowd = serde_json::from_slice(unsafe { saved_text(bytes, count) }?)?;
        crowd.check_loaded(&*index)?;
        Ok(mw_crowd(Mutex::new(crowd)))
    })
}
