//! Takes a question through its stages, each of which can pause.

use super::answer::{Answer, Status};
use super::query::Solver;
use super::route::Route;
use super::solvers::{Method, Solvers};
use super::survey::{Impasse, Survey};
use super::task::Task;
use super::work::Work;
use super::{Effort, Progress};
use crate::base::error::Result;
use crate::base::event::Observer;
use crate::base::geometry::Point;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::navigate::ground::Ground;
use crate::navigate::sight::Sight;
use crate::store::journal::Change;
use crate::store::revision::Revision;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    ToGoal,
    /// The grid's regions show that no goal can be reached.
    Hopeless,
    /// No goal can be reached, so the start's region is flooded to find its closest positions.
    Survey,
    ToClosest,
}

#[derive(Clone, Default)]
pub(super) struct Engine {
    pub(super) work: Work,
    stage: Stage,
    solvers: Solvers,
    survey: Survey,
    /// The state of the grid that the search is up to date with, and what its cheapest tile cost at the beginning.
    revision: Revision,
    cheapest: u16,
    earlier_targets: Vec<Point>,
    so_far: SoFar,
    sight: Sight,
}

/// The closest positions that a solver has reached. It is kept up, so that asking on every frame costs only what is
/// new.
#[derive(Clone, Default)]
struct SoFar {
    survey: Survey,
    attempt: (u64, bool),
    progress: usize,
}

impl Engine {
    pub(super) fn begin(&mut self, task: &Task<'_>, observer: Observer<'_>) -> Result<()> {
        if let Some(grid) = task.grid {
            self.revision = grid.revision();
            self.cheapest = grid.cheapest();
        }
        self.stage = self.aim(task)?;
        self.solvers.method = Method::choose(task, &self.work);
        match self.stage {
            Stage::Hopeless => Ok(()),
            Stage::Survey => self.begin_survey(task),
            Stage::ToGoal | Stage::ToClosest => self.begin_solver(task, observer),
        }
    }

    fn begin_solver(&mut self, task: &Task<'_>, observer: Observer<'_>) -> Result<()> {
        self.solvers.begin(Method::choose(task, &self.work), task, &mut self.work, observer)
    }

    /// Sets the targets, and returns the first stage.
    fn aim(&mut self, task: &Task<'_>) -> Result<Stage> {
        self.work.start = task.graph.layout().slot(task.start);
        self.list_targets(task)?;
        // A solver that is asked for by name shows its own way of failing.
        let Some(grid) = task.grid.filter(|_| task.rules.solver == Solver::Auto) else { return Ok(Stage::ToGoal) };
        let regions = grid.regions(task.rules.moves)?;
        let home = regions.of(grid, task.start);
        let may_be_reached =
            |&target: &Point| grid.is_open(target) && (home.is_none() || regions.of(grid, target) == home);
        if self.work.targets.points().iter().any(may_be_reached) {
            return Ok(Stage::ToGoal);
        }
        if !task.rules.nearest {
            return Ok(Stage::Hopeless);
        }
        if !self.survey.look_around_goals(task)? {
            return Ok(Stage::Survey);
        }
        self.aim_at_closest(task)?;
        Ok(Stage::ToClosest)
    }

    fn list_targets(&mut self, task: &Task<'_>) -> Result<()> {
        let (layout, rules, targets) = (task.graph.layout(), task.rules, &mut self.work.targets);
        targets.set(layout, task.goals)?;
        if !rules.stops_short() {
            return Ok(());
        }
        match (task.real, rules.in_sight, task.tiles) {
            (MapRef::Tiles(real), Some(range), _) => {
                self.sight.set_moves(rules.moves);
                for &goal in task.goals {
                    self.sight.for_each_viewpoint(real, goal, range, |at| targets.add(layout, at, goal))?;
                }
            }
            (_, _, Some(tiles)) => targets.widen(&Graph::of_grid(tiles, rules.moves), rules.within),
            (MapRef::Cells(real), ..) => {
                // A goal that is avoided is walled in, so the first move is counted on the real maze.
                targets.widen(&Graph::of_maze(real), 1);
                targets.widen(&task.graph, rules.within - 1);
            }
            (MapRef::Tiles(_), None, None) => {}
        }
        if let Some(grid) = task.grid {
            targets.cover(grid, rules.unit_size);
        }
        Ok(())
    }

    fn aim_at_closest(&mut self, task: &Task<'_>) -> Result<()> {
        self.work.targets.reset(task.graph.layout())?;
        for &(at, goal) in self.survey.closest() {
            self.work.targets.add(task.graph.layout(), at, goal);
        }
        Ok(())
    }

    /// Whether a paused search can go on after edits. If so, it is now a search of the edited grid.
    pub(super) fn survives_edits(&mut self, task: &Task<'_>) -> Result<bool> {
        let Some(grid) = task.grid else { return Ok(false) };
        let Some(mut edits) = grid.journal().since(self.revision) else { return Ok(false) };
        // Estimates count on the cheapest cost and the links, and breadth-first search on even costs, wherever they are.
        let loses_method = match self.solvers.method {
            Method::JUMPS => !grid.is_regular(),
            Method::Terrain => Ground::of(grid, task.rules.moves)?.cheapest != self.solvers.terrain.cheapest,
            Method::Named(_) => {
                task.rules.solver == Solver::Auto && self.solvers.method != Method::choose(task, &self.work)
            }
        };
        let has_other_links = edits.clone().any(|edit| edit.change == Change::Link);
        if grid.cheapest() != self.cheapest || loses_method || has_other_links || self.stage == Stage::Survey {
            return Ok(false);
        }
        if edits.any(|edit| edit.affects_walking() && self.solvers.has_seen(grid, &self.work, edit.slot as usize)) {
            return Ok(false);
        }
        self.revision = grid.revision();
        self.earlier_targets.clear();
        self.earlier_targets.extend(self.work.targets.points());
        Ok(self.aim(task)? == self.stage && self.work.targets.points() == self.earlier_targets)
    }

    /// Works until there is an answer or the budget runs out.
    pub(super) fn run(&mut self, task: &Task<'_>, answer: &mut Answer, observer: Observer<'_>) -> Result<()> {
        loop {
            let progress = match self.stage {
                Stage::Hopeless => Progress::Exhausted,
                Stage::Survey => self.run_survey(task),
                Stage::ToGoal | Stage::ToClosest => self.solvers.run(task, &mut self.work, observer)?,
            };
            answer.status = match (progress, self.stage) {
                (Progress::Exhausted, Stage::ToGoal) if task.rules.nearest && !self.solvers.leaves_whole_trail() => {
                    self.stage = Stage::Survey;
                    self.begin_survey(task)?;
                    continue;
                }
                (Progress::Exhausted, Stage::ToGoal | Stage::Survey) if task.rules.nearest => {
                    if self.stage == Stage::ToGoal {
                        self.survey_trail(task);
                    }
                    self.stage = Stage::ToClosest;
                    self.aim_at_closest(task)?;
                    self.begin_solver(task, observer)?;
                    continue;
                }
                (Progress::Exhausted, _) => Status::Unreachable,
                (Progress::Paused | Progress::Circling, _) => Status::GaveUp,
                (Progress::Found(end), stage) => {
                    if !self.solvers.trace(task, &self.work, end, true, &mut answer.route)? {
                        self.solvers.begin(Method::Terrain, task, &mut self.work, observer)?;
                        continue;
                    }
                    answer.goal = self.work.targets.goal_of(end).unwrap_or_default();
                    if stage == Stage::ToGoal { Status::Found } else { Status::Partial }
                }
            };
            let method =
                if self.stage == Stage::Survey { Method::choose(task, &self.work) } else { self.solvers.method };
            answer.solver = method.solver();
            answer.expanded = self.work.effort.expanded;
            answer.can_resume = progress == Progress::Paused;
            return Ok(());
        }
    }

    fn begin_survey(&mut self, task: &Task<'_>) -> Result<()> {
        self.survey.reset(task);
        self.work.targets.reset(task.graph.layout())?;
        self.solvers.begin(Method::Named(Solver::Bfs), task, &mut self.work, Observer::SILENT)
    }

    fn run_survey(&mut self, task: &Task<'_>) -> Progress {
        self.solvers.bfs.run(&task.graph, &mut self.work, Observer::SILENT, |slot| self.survey.visit(&task.graph, slot))
    }

    fn survey_trail(&mut self, task: &Task<'_>) {
        self.survey.reset(task);
        self.work.trail.slots().for_each(|slot| self.survey.visit(&task.graph, slot));
    }

    /// The size of the region that the search for the nearest position has surveyed.
    pub(super) fn surveyed(&self) -> u64 {
        self.survey.region()
    }

    /// Describes the start's region, in which the search has found no goal.
    pub(super) fn impasse(&mut self, task: &Task<'_>) -> Result<Option<Impasse>> {
        if self.stage == Stage::ToGoal && self.solvers.leaves_whole_trail() {
            self.survey_trail(task);
        } else if !self.survey.look_around_goals(task)? {
            self.work.start = task.graph.layout().slot(task.start);
            self.work.effort = Effort::UNLIMITED;
            self.begin_survey(task)?;
            self.run_survey(task);
        }
        Ok(self.survey.impasse(task))
    }

    /// Writes the route to the position that is nearest a goal, of those that a paused search knows the way to.
    pub(super) fn trace_best_so_far(&mut self, task: &Task<'_>, route: &mut Route) -> Result<()> {
        let SoFar { survey, attempt, progress } = &mut self.so_far;
        if std::mem::replace(attempt, self.solvers.attempt()) != *attempt {
            *progress = 0;
        }
        if *progress == 0 {
            survey.reset(task);
        }
        *progress = self.solvers.for_each_reached(task, &self.work, *progress, |slot| survey.visit(&task.graph, slot));
        let end = survey.impasse(task).map_or(task.start, |impasse| impasse.closest);
        self.solvers.trace(task, &self.work, task.graph.layout().slot(end), false, route).map(drop)
    }
}
