//! What later versions add to a stored grid: in 2, kinds, opacity and wiring; in 3, floors and what lies between tiles.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::step_rows::{StepRows, apply_step_rows, split_steps};
use super::{damaged, push_byte};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::saved::grown_form;
use crate::base::wording::Wording;
use crate::map::grid::{Grid, Opacity};

grown_form! {
    pub(crate) struct Extras as "Extras" {
        wrap: MarkedWrap,
        /// Two hexadecimal digits a tile, or no rows at all.
        kinds: Vec<String>,
        opaque: Vec<Point>,
        clear: Vec<Point>,
        one_way: Vec<(Point, Direction)>,
        links: Vec<(Point, Point, u32)>,
    } then if wrap.version > 2 {
        floors: Option<u32>,
        scale: Option<f64>,
        steps: Vec<(Point, Direction, u16)>,
        step_rows: Vec<StepRows>,
        step_kinds: Vec<(Point, Direction, u8)>,
        link_kinds: Vec<(Point, Point, u8)>,
        opaque_edges: Vec<(Point, Direction)>,
        /// Only in a binary format, whose `costs` have one byte each.
        high_costs: Vec<(Point, u16)>,
    }
}

/// The name of the joined edges. In a binary format it also says whether the fields of version 3 follow.
#[derive(Clone, Default)]
struct MarkedWrap {
    name: Option<String>,
    version: u32,
}

const MARK: &str = "3:";

impl Serialize for MarkedWrap {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mark = if self.version > 2 && !serializer.is_human_readable() { MARK } else { "" };
        self.name.as_ref().map(|name| format!("{mark}{name}")).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MarkedWrap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let name = Option::<String>::deserialize(deserializer)?;
        Ok(match name.as_ref().and_then(|name| name.strip_prefix(MARK)) {
            Some(name) => Self { name: Some(name.into()), version: 3 },
            None => Self { name, version: 2 },
        })
    }
}

/// The oldest version that holds the whole of a grid.
pub(super) fn version_for(grid: &Grid) -> u32 {
    let has_edges = grid.has_steps() || grid.has_step_kinds() || grid.has_opaque_edges();
    let has_new_link = grid.links().any(|(from, to, cost)| cost == 0 || grid.link_kind(from, to) > 0);
    let is_high = |at: Point| grid.terrain(grid.layout().slot(at)) > u8::MAX.into();
    if has_edges || has_new_link || grid.floors() > 1 || Point::all(grid.width(), grid.height()).any(is_high) {
        3
    } else if !grid.is_regular() || grid.has_kinds() || grid.has_opacities() {
        2
    } else {
        1
    }
}

impl Extras {
    pub(super) fn of(grid: &Grid, scale: f64, version: u32) -> Self {
        let tiles = || Point::all(grid.width(), grid.height());
        let with = |opacity| tiles().filter(|&at| grid.opacity(grid.layout().slot(at)) == opacity).collect();
        let mut kinds = Vec::new();
        if grid.has_kinds() {
            kinds.resize(grid.height() as usize, String::new());
            tiles().for_each(|at| push_byte(&mut kinds[at.y as usize], grid.kind(at)));
        }
        let (steps, step_rows) = split_steps(grid);
        let link_kinds = grid.links().map(|(from, to, _)| (from, to, grid.link_kind(from, to)));
        Self {
            wrap: MarkedWrap { name: Some(grid.wrap().to_string()), version },
            kinds,
            opaque: with(Opacity::Opaque),
            clear: with(Opacity::Clear),
            one_way: grid.one_way_tiles().collect(),
            links: grid.links().collect(),
            floors: Some(grid.floors()).filter(|&floors| floors > 1),
            scale: Some(scale).filter(|&scale| scale != 1.0),
            steps,
            step_rows,
            step_kinds: grid.steps_with_kinds().map(|(at, way)| (at, way, grid.step_kind(at, way))).collect(),
            link_kinds: link_kinds.filter(|&(.., kind)| kind > 0).collect(),
            opaque_edges: grid.opaque_edges().collect(),
            high_costs: Vec::new(),
        }
    }

    pub(super) fn with_high_costs(&self, high_costs: Vec<(Point, u16)>) -> Self {
        Self { high_costs, ..self.clone() }
    }

    pub(super) fn scale(&self) -> Result<f64> {
        Some(self.scale.unwrap_or(1.0))
            .filter(|scale| scale.is_normal() && *scale > 0.0)
            .ok_or_else(|| damaged("\"scale\" is not above 0"))
    }

    pub(super) fn apply(self, grid: &mut Grid) -> Result<()> {
        self.apply_kinds(grid)?;
        grid.set_floors(self.floors.unwrap_or(1))?;
        if let Some(wrap) = self.wrap.name {
            grid.set_wrap(wrap.parse()?);
        }
        for (tiles, opacity) in [(self.opaque, Opacity::Opaque), (self.clear, Opacity::Clear)] {
            tiles.into_iter().try_for_each(|at| grid.set_opacity(at, opacity))?;
        }
        self.high_costs.into_iter().try_for_each(|(at, cost)| grid.set_cost(at, cost))?;
        self.one_way.into_iter().try_for_each(|(at, way)| grid.set_one_way(at, Some(way)))?;
        self.step_rows.iter().try_for_each(|rows| apply_step_rows(grid, rows))?;
        self.steps.into_iter().try_for_each(|(at, way, cost)| grid.set_step(at, way, cost))?;
        self.step_kinds.into_iter().try_for_each(|(at, way, kind)| grid.set_step_kind(at, way, kind))?;
        for (at, side) in self.opaque_edges {
            grid.put_edge_opaque(grid.slot_on_map("the tile", at)?, side, true)?;
        }
        // A game may have been saved while an end of a link was closed.
        self.links.into_iter().try_for_each(|(from, to, cost)| grid.put_link(from, to, cost))?;
        self.link_kinds.into_iter().try_for_each(|(from, to, kind)| grid.set_link_kind(from, to, kind))
    }

    fn apply_kinds(&self, grid: &mut Grid) -> Result<()> {
        if self.kinds.is_empty() {
            return Ok(());
        }
        let fits = |row: &String| row.len() == 2 * grid.width() as usize;
        if self.kinds.len() != grid.height() as usize || !self.kinds.iter().all(fits) {
            return Err(damaged("\"kinds\" does not have two digits for each tile of \"rows\""));
        }
        for at in Point::all(grid.width(), grid.height()) {
            let digit = |index: usize| char::from(self.kinds[at.y as usize].as_bytes()[index]).to_digit(16);
            let (Some(high), Some(low)) = (digit(2 * at.x as usize), digit(2 * at.x as usize + 1)) else {
                return Err(damaged(Wording::about("the tile", at, "has a kind that is not two hexadecimal digits")));
            };
            grid.set_kind(at, (16 * high + low) as u8)?;
        }
        Ok(())
    }
}
