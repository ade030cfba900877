//! A level with what is to be drawn on it, in whichever units a format needs.

use std::borrow::Cow;

use super::palette::HEAT_STEPS;
use super::style::Style;
use crate::base::cost::Scale;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
#[cfg(feature = "pictures")]
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::map::cell_tiles::{cell_of, walk_in_tiles};
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, check_length};
use crate::map::level::{Level, Silhouette};
use crate::map::regions::flood;
use crate::navigate::field::Field;
use crate::navigate::search::{RangeQuery, Searcher};
use crate::store::bits::Bits;
use crate::store::limits::zeroed;

pub(crate) struct Scene<'a> {
    pub(crate) level: Cow<'a, Level>,
    pub(crate) route: Cow<'a, [Point]>,
    has_heat: bool,
    /// What the heat map shows, row by row, in place of the distances from the start.
    costs: Option<&'a [f64]>,
    pub(crate) style: Style,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(level: &'a Level, route: &'a [Point], has_heat: bool) -> Result<Self> {
        // Some unit may go through walls of some kind.
        let check = if level.grid().is_some_and(Grid::has_kinds) { MapRef::check_on_map } else { MapRef::check_open };
        for &at in level.start.iter().chain(route) {
            check(level.map_ref(), "the position", at)?;
        }
        // A goal may be a wall that the route only comes near.
        for &goal in &level.goals {
            level.map_ref().check_on_map("the goal", goal)?;
        }
        Ok(Self {
            level: Cow::Borrowed(level),
            route: Cow::Borrowed(route),
            has_heat,
            costs: None,
            style: Style::default(),
        })
    }

    pub(crate) fn in_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(crate) fn with_costs(self, costs: &'a [f64]) -> Result<Self> {
        let in_cells = || Error::invalid("costs are drawn on tiles, and this maze has walls between cells");
        let grid = self.level.grid().ok_or_else(|| in_cells().with_fix("convert it to tiles first"))?;
        check_length(costs.len(), grid.width(), grid.height())?;
        Ok(Self { costs: Some(costs), ..self })
    }

    /// Whether a picture's outline is drawn round the cells.
    pub(crate) fn has_outline(&self) -> bool {
        matches!(self.level.silhouette, Some(Silhouette::Picture(_)))
    }

    pub(crate) fn has_tubes(&self) -> bool {
        self.level.maze().is_some_and(|maze| self.style.has_tubes || maze.is_woven())
    }

    pub(crate) fn in_tiles(self, format: &str) -> Result<Self> {
        let Some(maze) = self.level.maze() else { return Ok(self) };
        maze.require_square(format).map_err(any_shape_formats)?;
        let route = Cow::Owned(walk_in_tiles(&self.route));
        Ok(Self { level: Cow::Owned(self.level.to_tiles()?), route, ..self })
    }

    /// On terrain, a route one tile wide is lost among the shades, so the floor beside it is painted too.
    #[cfg(feature = "pictures")]
    pub(crate) fn with_bold_route(self) -> Self {
        let Some(grid) = self.level.grid().filter(|grid| grid.even_cost().is_none()) else { return self };
        let beside = self.route.iter().flat_map(|&at| grid.neighbours(at, Moves::Four)).map(|(_, at)| at);
        Self { route: self.route.iter().copied().chain(beside).collect(), ..self }
    }

    /// The scene in cells if its tiles draw a maze, since thin walls look better than blocks.
    pub(crate) fn prefer_cells(self) -> Self {
        let is_straight = self.route.windows(2).all(|step| step[0].x == step[1].x || step[0].y == step[1].y);
        match self.level.grid().filter(|_| is_straight && self.costs.is_none()).and_then(|_| self.level.to_cells()) {
            Some(level) => Self {
                level: Cow::Owned(level),
                route: self.route.iter().copied().filter_map(cell_of).collect(),
                ..self
            },
            None => self,
        }
    }

    /// For a heat map, each slot's band of distance from the start, counted from 1. It is 0 where the start cannot
    /// reach.
    pub(crate) fn heat(&self) -> Result<Option<Vec<u8>>> {
        if !self.has_heat {
            return Ok(None);
        }
        if let Some(costs) = self.costs {
            return self.bands_of(costs).map(Some);
        }
        let Some(start) = self.level.start else { return self.level.ends().map(|_| None) };
        let (layout, moves) = (self.level.map_ref().layout(), self.level.moves);
        let mut distances = Vec::new();
        match self.level.map_ref() {
            // Here the way back costs what the way out does, and a field is the faster.
            MapRef::Tiles(grid) if grid.is_regular() && grid.even_cost().is_some() && !grid.has_water() => {
                Field::new(moves)
                    .toward(grid, &[start])?
                    .for_each(Scale::of(moves), |slot, key| distances.push((slot, key)))
            }
            MapRef::Tiles(grid) => {
                for (at, cost) in Searcher::new().reach(grid, RangeQuery::new(start, u64::MAX).moves(moves))?.tiles() {
                    distances.push((layout.slot(at), cost.key_on(Scale::of(moves))));
                }
            }
            MapRef::Cells(maze) => {
                flood(
                    &Graph::of_maze(maze),
                    maze.layout().slot(start),
                    &mut Bits::new(layout.slots())?,
                    |slot, steps| distances.push((slot, steps.into())),
                );
            }
        }
        let farthest = distances.iter().map(|&(_, key)| key).max().unwrap_or(0);
        let mut bands = zeroed(layout.slots())?;
        for (slot, key) in distances {
            bands[slot] = band(key as f64 / (farthest + 1) as f64);
        }
        Ok(Some(bands))
    }

    fn bands_of(&self, costs: &[f64]) -> Result<Vec<u8>> {
        let layout = self.level.map_ref().layout();
        let farthest = costs.iter().copied().filter(|cost| cost.is_finite()).fold(f64::MIN_POSITIVE, f64::max);
        let mut bands = zeroed(layout.slots())?;
        for (y, row) in (0..).zip(costs.chunks(self.level.width() as usize)) {
            for (x, cost) in (0..).zip(row).filter(|(_, cost)| cost.is_finite()) {
                bands[layout.slot(Point::new(x, y))] = band(cost / farthest);
            }
        }
        Ok(bands)
    }
}

/// `share` is that of the farthest distance.
fn band(share: f64) -> u8 {
    1 + (share * f64::from(HEAT_STEPS)).min(f64::from(HEAT_STEPS - 1)) as u8
}

pub(crate) fn any_shape_formats(error: Error) -> Error {
    error.with_fix("json, png, svg and pdf can hold any maze").with_settings(&[Setting::Format])
}
