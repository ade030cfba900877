//! Runs the chosen solver on one map, in stages that can each pause.

use super::answer::{Answer, Status};
use super::backtrack::{self, Backtrack};
use super::best_first::BestFirst;
use super::bfs::{self, Bfs};
use super::dead_end_fill::DeadEndFill;
use super::impasse::{Impasse, Survey};
use super::jps::Jps;
use super::query::{Rules, Solver};
use super::route::cost_of;
use super::wall_follower::WallFollower;
use super::work::Work;
use super::{Effort, Progress};
use crate::base::error::Result;
use crate::base::event::{Observer, Silent};
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::map::grid::Grid;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    ToGoal,
    /// No goal can be reached, so the start's region is flooded to find its closest positions.
    Survey,
    ToClosest,
}

/// The map, with its tiles if it has any, and the question.
pub(super) struct Task<'a, G> {
    pub(super) graph: &'a G,
    pub(super) grid: Option<&'a Grid>,
    /// For a large unit, the grid that `grid` stands in for.
    pub(super) real_grid: Option<&'a Grid>,
    pub(super) start: Point,
    pub(super) goals: &'a [Point],
    pub(super) rules: Rules,
}

#[derive(Clone, Default)]
pub(super) struct Engine {
    pub(super) work: Work,
    stage: Stage,
    bfs: Bfs,
    backtrack: Backtrack,
    best_first: BestFirst,
    wall_follower: WallFollower,
    /// `None` once the filling is done.
    filling: Option<DeadEndFill>,
    pub(super) jps: Jps,
    survey: Survey,
}

impl Engine {
    pub(super) fn begin<G: Graph>(
        &mut self,
        task: &Task<G>,
        answer: &mut Answer,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let layout = task.graph.layout();
        self.stage = Stage::ToGoal;
        self.work.start = layout.slot(task.start);
        self.work.targets.reset(layout)?;
        task.goals.iter().for_each(|&goal| self.work.targets.add(layout, goal, goal));
        match task.real_grid {
            Some(real_grid) if task.rules.within > 0 => {
                self.work.targets.widen(&real_grid.steps(task.rules.moves), task.rules.within);
                self.work.targets.cover(layout, task.rules.unit_size);
            }
            _ => self.work.targets.widen(task.graph, task.rules.within),
        }
        answer.solver = self.choose(task);
        self.begin_solver(task, answer.solver, observer)
    }

    fn choose<G: Graph>(&self, task: &Task<G>) -> Solver {
        let is_level = task.grid.is_none_or(|grid| grid.even_cost().is_some());
        // Jumps are worked out over land. Once on land a walk stays there, so only a start in water is different.
        let can_jump = is_level && task.grid.is_some_and(|grid| !grid.is_water(self.work.start));
        let has_diagonals = task.rules.moves.has_diagonals();
        match task.rules.solver {
            Solver::Auto if task.rules.fewest_turns => Solver::AStar,
            Solver::Auto if can_jump && (has_diagonals || self.work.targets.are_few()) => Solver::Jps,
            Solver::Auto if is_level && !has_diagonals => Solver::Bfs,
            Solver::Auto => Solver::AStar,
            Solver::Jps if !can_jump => Solver::AStar,
            solver => solver,
        }
    }

    fn begin_solver<G: Graph>(&mut self, task: &Task<G>, solver: Solver, observer: &mut impl Observer) -> Result<()> {
        let graph = task.graph;
        let work = &mut self.work;
        if let (Solver::Jps, Some(grid)) = (solver, task.grid) {
            return self.jps.begin_toward(grid, task.rules.moves, task.start, &work.targets, observer);
        }
        work.trail.reset(graph.layout().slots())?;
        work.order = task.rules.directions(if solver == Solver::Backtrack { backtrack::ORDER } else { bfs::ORDER });
        match solver {
            Solver::Backtrack => self.backtrack.begin(work),
            Solver::Bfs => self.bfs.begin(graph, work, observer),
            Solver::WallFollower => self.wall_follower.begin(work),
            Solver::DeadEndFill => self.filling = Some(DeadEndFill::default()),
            _ => self.best_first.begin(graph, work, (solver != Solver::Dijkstra, task.rules.fewest_turns), observer)?,
        }
        Ok(())
    }

    /// Works until there is an answer or the budget runs out.
    pub(super) fn run<G: Graph>(
        &mut self,
        task: &Task<G>,
        answer: &mut Answer,
        observer: &mut impl Observer,
    ) -> Result<()> {
        loop {
            let progress = match self.stage {
                Stage::Survey => self.run_survey(task),
                _ => self.run_solver(task, answer.solver, observer)?,
            };
            answer.expanded = self.work.effort.expanded;
            answer.status = match (progress, self.stage) {
                (Progress::Exhausted, Stage::ToGoal) if task.rules.nearest => {
                    self.begin_survey(task)?;
                    continue;
                }
                (Progress::Exhausted, Stage::Survey) => {
                    self.stage = Stage::ToClosest;
                    for &(at, goal) in &self.survey.closest {
                        self.work.targets.add(task.graph.layout(), at, goal);
                    }
                    self.begin_solver(task, answer.solver, observer)?;
                    continue;
                }
                (Progress::Exhausted, _) => Status::Unreachable,
                (Progress::Paused | Progress::Circling, _) => Status::GaveUp,
                (Progress::Found(end), stage) => {
                    self.trace(task, end, answer);
                    answer.goal = self.work.targets.goal_of(end).unwrap_or_default();
                    if stage == Stage::ToGoal { Status::Found } else { Status::Partial }
                }
            };
            answer.can_resume = progress == Progress::Paused;
            return Ok(());
        }
    }

    fn run_solver<G: Graph>(
        &mut self,
        task: &Task<G>,
        solver: Solver,
        observer: &mut impl Observer,
    ) -> Result<Progress> {
        let graph = task.graph;
        let work = &mut self.work;
        Ok(match (solver, task.grid) {
            (Solver::Jps, Some(grid)) => self.jps.run_toward(grid, &work.targets, &mut work.effort, observer)?,
            (Solver::Backtrack, _) => self.backtrack.run(graph, work, observer),
            (Solver::WallFollower, _) => self.wall_follower.run(graph, work, observer),
            (Solver::Bfs, _) => self.bfs.run(graph, work, observer, drop),
            (Solver::DeadEndFill, _) => {
                if let Some(filling) = &mut self.filling {
                    if !filling.run(graph, work, observer) {
                        return Ok(Progress::Paused);
                    }
                    self.filling = None;
                    self.bfs.begin(graph, work, observer);
                }
                self.bfs.run(graph, work, observer, drop)
            }
            _ => self.best_first.run(graph, work, observer)?,
        })
    }

    fn begin_survey<G: Graph>(&mut self, task: &Task<G>) -> Result<()> {
        self.stage = Stage::Survey;
        self.survey.reset();
        self.work.targets.reset(task.graph.layout())?;
        self.begin_solver(task, Solver::Bfs, &mut Silent)
    }

    fn run_survey<G: Graph>(&mut self, task: &Task<G>) -> Progress {
        self.bfs.run(task.graph, &mut self.work, &mut Silent, |slot| self.survey.visit(task.graph, task.goals, slot))
    }

    /// The size of the region that the search for the nearest position has surveyed.
    pub(super) fn surveyed(&self) -> u64 {
        self.survey.region
    }

    /// Describes the start's region, after `solver` has found no goal in it.
    pub(super) fn impasse<G: Graph>(&mut self, task: &Task<G>, solver: Solver) -> Result<Option<Impasse>> {
        if matches!(solver, Solver::Backtrack | Solver::Bfs | Solver::Dijkstra | Solver::AStar) {
            // These have marked the whole region, and nothing else.
            self.survey.reset();
            for slot in self.work.trail.slots() {
                self.survey.visit(task.graph, task.goals, slot);
            }
        } else {
            self.work.start = task.graph.layout().slot(task.start);
            self.work.effort = Effort::UNLIMITED;
            self.begin_survey(task)?;
            self.run_survey(task);
        }
        Ok(self.survey.impasse(task.graph, task.start))
    }

    fn trace<G: Graph>(&self, task: &Task<G>, end: usize, answer: &mut Answer) {
        let route = &mut answer.route;
        route.points.clear();
        match (answer.solver, task.grid) {
            (Solver::Jps, Some(grid)) => {
                route.cost = self.jps.cost().unwrap_or_default();
                return self.jps.trace(grid, &mut route.points);
            }
            _ if task.rules.fewest_turns => {
                self.best_first.trace_straightest(task.graph, self.work.start, end, &mut route.points);
            }
            _ => self.work.trail.trace(task.graph, self.work.start, end, &mut route.points),
        }
        route.cost = cost_of(task.graph, &route.points);
    }
}
