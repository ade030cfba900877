//! Tells the walk back from the goal which steps lie on a cheapest route, by flooding each cell that it enters.
//!
//! A cell is flooded from its *entries*: the start, and the border tiles whose rows were applied, as far as they lead to
//! the walk's tile at its cost. That gives the true cost of every tile on a cheapest route there, for as long as the walk
//! stays in the cell.

use super::query::Trip;
use super::scratch::Scratch;
use crate::base::area::Area;
use crate::base::geometry::{Directions, Point};
use crate::navigate::patch::{STRIDE, slot_in};
use crate::navigate::raster::{Raster, Toward};
use crate::navigate::retrace::{Findings, Stop};
use crate::navigate::straight_line::Line;
use crate::store::key::Key;

pub(super) struct Legs<'a, K> {
    trip: &'a Trip<'a, K>,
    scratch: &'a mut Scratch<K>,
}

impl<'a, K: Key> Legs<'a, K> {
    pub(super) fn new(trip: &'a Trip<'a, K>, scratch: &'a mut Scratch<K>) -> Self {
        scratch.live.clear();
        Self { trip, scratch }
    }

    #[inline(never)]
    fn sides_in_cells(&mut self, stop: Stop) -> Directions {
        let cells = &self.trip.network.cells;
        self.scratch.live.retain(|&(cell, _)| cells[cell].area.contains(stop.at));
        let mut sides = Directions::NONE;
        self.trip.partition.for_each_cell_on(Area::at(stop.at), &mut |cell| {
            let known = self.scratch.live.iter().find(|live| live.0 == cell).map(|live| live.1);
            if known.is_none() && !self.trip.has_ties && !sides.is_empty() {
                return;
            }
            let Some(raster) = known.unwrap_or_else(|| self.enter(cell, stop)) else { return };
            let area = cells[cell].area;
            let fitting = self.scratch.rasters[raster].fitting(slot_in(area, stop.at), K::of(stop.key));
            sides.0 |= fitting.0 & !area.outward(stop.at).0;
        });
        sides
    }

    /// Floods a cell that the walk has come to, unless no cheapest route comes through it. Returns its raster.
    fn enter(&mut self, index: usize, stop: Stop) -> Option<usize> {
        let Scratch { rasters, to_goal, search, seeds, live, .. } = &mut *self.scratch;
        let Trip { network, ground, ends, cells, has_ties, .. } = self.trip;
        let (cell, sheet, key) = (&network.cells[index], network.sheet(index), K::of(stop.key));
        // The walk comes to a cell at a border tile, or else begins there.
        let border = cell.border_of(stop.at);
        let rest = |from: usize| border.map_or_else(|| to_goal[from], |to| sheet.matrix()[from * sheet.borders + to]);
        let entries = search.entries(index).filter(|&(from, cost)| cost < key && cost + rest(from) == key);
        seeds.clear();
        seeds.extend(
            entries.take(if *has_ties { usize::MAX } else { 1 }).map(|(from, cost)| (cell.borders[from], cost)),
        );
        let is_direct = index == cells[0] && rasters[0].cost(slot_in(cell.area, stop.at)) == key;
        let raster = if seeds.is_empty() {
            is_direct.then_some(0)
        } else {
            seeds.extend(is_direct.then(|| (slot_in(cell.area, ends[0]) as u16, K::ZERO)));
            let spare = (1..).find(|&raster| live.iter().all(|live| live.1 != Some(raster))).unwrap_or(1);
            rasters.resize_with(rasters.len().max(spare + 1), Raster::default);
            let toward =
                Toward { slot: slot_in(cell.area, stop.at), cost: key, cheapest: cell.cheapest, has_ties: *has_ties };
            rasters[spare].spread(ground, cell.area, false, seeds, Some(toward));
            Some(spare)
        };
        live.push((index, raster));
        raster
    }
}

impl<K: Key> Findings for Legs<'_, K> {
    fn sides(&mut self, stop: Stop) -> [Directions; 2] {
        let mut sides = self.sides_in_cells(stop);
        // A cell that was flooded from one entry alone may have missed this tile.
        if sides.is_empty() && !self.trip.has_ties {
            self.scratch.live.clear();
            sides = self.sides_in_cells(stop);
        }
        [sides, Directions::NONE]
    }

    /// It is easy inside the rim of a cell that has been flooded.
    #[inline]
    fn hurry(&mut self, stop: Stop, line: &mut Line, points: &mut Vec<Point>) -> Stop {
        let area_of = |cell: usize| self.trip.network.cells[cell].area;
        let is_inside = |area: Area, at: Point| area.contains(at) & area.outward(at).is_empty();
        let Some(&(cell, Some(raster))) = self.scratch.live.iter().find(|live| is_inside(area_of(live.0), stop.at))
        else {
            return stop;
        };
        self.scratch.live.retain(|live| live.0 == cell);
        let (area, raster) = (area_of(cell), &self.scratch.rasters[raster]);
        let (mut at, mut slot) = (stop.at, slot_in(area, stop.at));
        let inside = |place: u32, low: u32, high: u32| place.wrapping_sub(low + 1) < high - low - 1;
        while inside(at.x, area.low.x, area.high.x) && inside(at.y, area.low.y, area.high.y) && at != line.start {
            let sides = raster.fitting(slot, raster.cost(slot));
            if sides.is_empty() {
                break;
            }
            points.push(at);
            let (dx, dy) = line.first_of(sides, at).delta();
            (at, slot) = (at.shifted(dx, dy), slot.wrapping_add_signed(dy as isize * STRIDE as isize + dx as isize));
        }
        Stop { slot: self.trip.ground.grid.layout().slot(at), at, key: raster.cost(slot).wide() }
    }

    fn reaches(&mut self, stop: Stop) -> Option<bool> {
        // A far move may be taken now, after which no raster holds.
        self.scratch.live.clear();
        let cell = self.trip.partition.cell_of(stop.at);
        let border = self.trip.network.cells[cell].border_of(stop.at);
        Some(border.is_some_and(|border| self.scratch.search.cost(cell, border).wide() == stop.key))
    }
}
