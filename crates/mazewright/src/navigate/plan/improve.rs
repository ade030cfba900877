//! Making a plan cheaper by large-neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig, IJCAI 2021): plan a few
//! agents again, one after another, round all the rest, and keep that if it costs no more.

use super::problem::{Path, Problem};
use super::timetable::Timetable;
use crate::base::rng::Random;

/// The sizes of group that are drawn from.
const GROUPS: [usize; 5] = [1, 2, 4, 8, 12];
/// It stops when so many rounds for each agent have gained nothing.
const FRUITLESS_ROUNDS: u64 = 200;

#[derive(Clone)]
pub(super) struct Improver {
    pub(super) timetable: Timetable,
    /// The sum of the costs, less the lower bound.
    pub(super) delay: u64,
    fruitless: u64,
    rng: Random,
}

impl Improver {
    pub(super) fn new(problem: &Problem<'_>, paths: Vec<Path>, rng: Random) -> Self {
        let delay = paths.iter().enumerate().map(|(agent, path)| delay_of(problem, agent, path)).sum();
        Self { timetable: Timetable::new(problem.graph.layout().slots(), paths), delay, fruitless: 0, rng }
    }

    pub(super) fn is_done(&self) -> bool {
        self.delay == 0 || self.fruitless > FRUITLESS_ROUNDS * self.timetable.paths.len() as u64
    }

    /// Plans one group again. Returns the work that it took.
    pub(super) fn round(&mut self, problem: &Problem<'_>) -> u64 {
        let group = self.choose(problem);
        let old: Vec<Path> = group.iter().map(|&agent| self.timetable.remove(agent)).collect();
        let mut spare: u64 = group.iter().zip(&old).map(|(&agent, path)| delay_of(problem, agent, path)).sum();
        let mut work = old.iter().map(|path| path.len() as u64).sum();
        let mut planned = 0;
        for &agent in &group {
            let most = (u64::from(problem.agents.lone_cost(agent)) + spare).min(u64::from(u32::MAX / 2)) as u32;
            let Some(path) = self.timetable.find(problem, agent, most, &mut work) else { break };
            spare -= delay_of(problem, agent, &path);
            self.timetable.insert(agent, path);
            planned += 1;
        }
        if planned < group.len() {
            group[..planned].iter().for_each(|&agent| drop(self.timetable.remove(agent)));
            group.iter().zip(old).for_each(|(&agent, path)| self.timetable.insert(agent, path));
            spare = 0;
        }
        self.delay -= spare;
        self.fruitless = if spare > 0 { 0 } else { self.fruitless + 1 };
        work
    }

    /// An agent that is late, with some that are in its way, or else with any.
    fn choose(&mut self, problem: &Problem<'_>) -> Vec<usize> {
        let (timetable, rng) = (&self.timetable, &mut self.rng);
        let count = timetable.paths.len();
        let size = GROUPS[rng.below(GROUPS.len() as u32) as usize].min(count);
        let drawn = [(); 3].map(|()| rng.below(count as u32) as usize);
        let late =
            drawn.into_iter().max_by_key(|&agent| delay_of(problem, agent, &timetable.paths[agent])).unwrap_or(0);
        let mut others = if rng.below(4) > 0 { in_the_way(problem, timetable, late, rng) } else { Vec::new() };
        rng.shuffle(&mut others);
        let mut group = vec![late];
        while group.len() < size {
            let other = others.pop().unwrap_or_else(|| rng.below(count as u32) as usize);
            if !group.contains(&other) {
                group.push(other);
            }
        }
        rng.shuffle(&mut group);
        group
    }
}

fn delay_of(&Problem { graph, agents }: &Problem<'_>, agent: usize, path: &Path) -> u64 {
    agents.cost_of(graph, path) - u64::from(agents.lone_cost(agent))
}

/// Those that an agent would meet if it went straight to its goal from some tick on, and stayed there.
fn in_the_way(problem: &Problem<'_>, timetable: &Timetable, agent: usize, rng: &mut Random) -> Vec<usize> {
    let path = &timetable.paths[agent];
    let mut tick = if rng.coin() { 0 } else { rng.below(path.len() as u32) };
    let mut slot = path[tick as usize] as usize;
    let mut others = Vec::new();
    loop {
        let nearer = problem.agents.cheapest_moves(problem.graph, agent, slot);
        let Some((_, next)) = nearer.map(|next| (rng.bits(), next)).min() else { break };
        others.extend([tick, tick + 1].into_iter().filter_map(|tick| timetable.occupant(next, tick)));
        slot = next;
        tick += 1;
    }
    others.extend(timetable.stays_from(slot, tick).map(|stay| stay.agent as usize));
    others
}
