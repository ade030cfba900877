//! A query as the searcher keeps it, and the checks that it must pass.

use super::query::{Goals, Query, Rules, Solver};
use crate::base::area::Area;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::names::list;
use crate::base::setting::Setting;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::maze::Maze;
use crate::map::unit::Body;

#[derive(Clone, Default)]
pub(super) struct Question {
    pub(super) start: Point,
    pub(super) goals: Vec<Point>,
    /// The rectangle that was asked for. Its positions become the goals once it is known to be on the map.
    pub(super) area: Option<Area>,
    pub(super) avoided: Vec<Point>,
    pub(super) unit: Body,
    pub(super) rules: Rules,
    needs_open_goals: bool,
    is_set: bool,
}

impl Question {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.is_set = false;
    }

    pub(super) fn is_forgotten(&self) -> bool {
        !self.is_set
    }

    #[inline]
    pub(super) fn set(&mut self, query: &Query<'_>) {
        self.goals.clear();
        (self.area, self.needs_open_goals, self.is_set) = (None, query.needs_open_goals, true);
        self.start = query.start;
        self.rules = query.rules;
        self.unit = query.body();
        self.avoided.clear();
        self.avoided.extend_from_slice(query.avoided);
        match query.goals {
            Goals::One(goal) => self.goals.push(goal),
            Goals::Any(goals) => self.goals.extend_from_slice(goals),
            Goals::Area(area) => self.area = Some(area),
        }
    }

    /// Refuses a question that makes no sense on this map, and lists the goals of an area.
    pub(super) fn settle(&mut self, map: MapRef<'_>) -> Result<()> {
        self.check_settings()?;
        map.check_moves(self.rules.moves)?;
        match map {
            MapRef::Tiles(grid) => grid.check_can_leave(self.start, &self.unit)?,
            MapRef::Cells(_) => map.check_open("the start", self.start)?,
        }
        map.check_avoided(&self.avoided)?;
        match self.area {
            Some(area) => self.list_goals(map, area)?,
            None if map.grid().is_some_and(|grid| self.goals.iter().all(|&goal| grid.is_open(goal))) => {}
            None => self.goals.iter().try_for_each(|&goal| self.check_goal(map, goal))?,
        }
        match map {
            MapRef::Tiles(grid) => self.check_on_tiles(grid),
            MapRef::Cells(maze) => self.check_on_cells(maze),
        }
    }

    fn list_goals(&mut self, map: MapRef<'_>, area: Area) -> Result<()> {
        map.check_on_map("the goal's corner", area.bottom_right())?;
        let mut goals = std::mem::take(&mut self.goals);
        goals.clear();
        goals.extend(area.points().filter(|&at| self.can_be_goal(map, at)));
        if goals.is_empty() && map.grid().is_some() {
            goals.extend(area.points());
        }
        self.goals = goals;
        Ok(())
    }

    #[inline]
    fn check_goal(&self, map: MapRef<'_>, goal: Point) -> Result<()> {
        map.check_on_map("the goal", goal)?;
        let may_be_wall = !self.needs_open_goals && map.grid().is_some();
        if may_be_wall || self.can_be_goal(map, goal) { Ok(()) } else { Err(Error::in_wall("the goal", goal)) }
    }

    #[inline]
    fn can_be_goal(&self, map: MapRef<'_>, at: Point) -> bool {
        let rules = &self.rules;
        match map {
            MapRef::Tiles(grid) => rules.nearest || rules.stops_short() || grid.is_enterable(at, &self.unit),
            MapRef::Cells(maze) => rules.nearest && rules.within == 0 || maze.topology().contains(at),
        }
    }

    fn check_settings(&self) -> Result<()> {
        let rules = &self.rules;
        self.unit.check_size()?;
        if let Some(order) = rules.order.filter(|order| !Direction::STRAIGHT.iter().all(|way| order.contains(way))) {
            return Err(Error::invalid(format!("the order {} leaves out a direction", list(order)))
                .with_fix("name each of north, east, south and west once")
                .with_settings(&[Setting::Order]));
        }
        if rules.fewest_turns && !matches!(rules.solver, Solver::Auto | Solver::AStar | Solver::Dijkstra) {
            return Err(Error::invalid(format!("{} cannot count turns", rules.solver))
                .with_fix("use auto, astar or dijkstra")
                .with_settings(&[Setting::Algorithm]));
        }
        if rules.guesses() {
            self.check_guess()?;
        }
        if rules.within > 0 && rules.in_sight.is_some() {
            return Err(Error::invalid("a query cannot stop both within some moves of its goal and in sight of it")
                .with_fix("ask for one of the two"));
        }
        Ok(())
    }

    fn check_guess(&self) -> Result<()> {
        let rules = &self.rules;
        let (cause, fix) = match rules.solver {
            _ if !(0.0..=1000.0).contains(&rules.weight) => {
                (format!("a weight of {} is out of range", rules.weight), "use one from 0 to 1000")
            }
            _ if rules.fewest_turns => {
                ("turns cannot be counted with a heuristic or a weight".into(), "use plain astar")
            }
            Solver::AStar => return Ok(()),
            Solver::Greedy if rules.weight == 1.0 => return Ok(()),
            solver if rules.weight == 1.0 => (format!("{solver} takes no heuristic"), "use astar or greedy"),
            solver => (format!("{solver} takes no weight"), "use astar"),
        };
        Err(Error::of_setting(cause, fix, &[Setting::Algorithm]))
    }

    /// `oddity` is what the map has that a distance across its rows and columns would miss.
    fn check_heuristic(&self, oddity: Option<&str>) -> Result<()> {
        let (Some(heuristic), Some(oddity)) = (self.rules.heuristic, oddity) else { return Ok(()) };
        let cause = format!("the {heuristic} heuristic is for plain squares, and this map has {oddity}");
        Err(Error::of_setting(cause, "name no heuristic, and one that suits it is used", &[Setting::Algorithm]))
    }

    fn check_on_tiles(&self, grid: &Grid) -> Result<()> {
        if self.rules.heuristic.is_some() {
            self.check_heuristic(self.rules.moves.stagger().map(|_| "hexagons").or(grid.irregularity()))?;
        }
        grid.check_unit(&self.unit, self.rules.moves)?;
        if self.rules.fewest_turns && grid.has_links() {
            return Err(Error::invalid("turns cannot be counted on a map with links, since a link has no heading")
                .with_fix("ask for any cheapest route")
                .with_settings(&[Setting::Link]));
        }
        Ok(())
    }

    /// Refuses jump point search where it would be wrong. `grid` has the profile worked in.
    pub(super) fn check_jumps(&self, grid: &Grid) -> Result<()> {
        let moves = self.rules.moves;
        let cause = if self.rules.solver != Solver::Jps {
            return Ok(());
        } else if !moves.is_euclidean() {
            format!("jump point search needs 4-way or 8-way moves, and these are {moves} moves")
        } else if let Some(irregularity) = grid.irregularity() {
            format!("jump point search needs each tile to lead to those beside it, and this map has {irregularity}")
        } else if grid.even_cost().is_none() {
            "jump point search needs every tile to cost the same, and this map has terrain costs".to_owned()
        } else {
            return Ok(());
        };
        Err(with_other_solver(Error::invalid(cause)))
    }

    fn check_on_cells(&self, maze: &Maze) -> Result<()> {
        if self.rules.heuristic.is_some() {
            let oddity = if maze.is_woven() { "crossings" } else { "cells of another shape" };
            self.check_heuristic(maze.require_square("").err().map(|_| oddity))?;
        }
        let needs_tiles =
            |what: &str| Error::invalid(format!("{what} a map of tiles, and this maze has walls between cells"));
        if self.unit.size > 1 {
            Err(needs_tiles("large units need").with_fix("use a unit of size 1").with_settings(&[Setting::UnitSize]))
        } else if self.unit.profile.is_some() {
            Err(needs_tiles("a profile needs").with_fix("convert the maze to tiles first"))
        } else if self.rules.in_sight.is_some() {
            Err(needs_tiles("sight needs").with_fix("convert the maze to tiles first"))
        } else if self.rules.solver == Solver::Jps {
            maze.require_square("jump point search").map_err(with_other_solver)
        } else {
            Ok(())
        }
    }
}

fn with_other_solver(error: Error) -> Error {
    error.with_fix("use astar or auto").with_settings(&[Setting::Algorithm])
}
