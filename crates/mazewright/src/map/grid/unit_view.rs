//! The map as a unit sees it, with its profile or its size worked in, and repairing that after edits.

use super::Grid;
use super::passability::Passability;
use super::terrain::Terrain;
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::{Directions, Point};
use crate::map::profile::Profile;
use crate::map::unit::Body;
use crate::store::bits::{Bits, ones};
use crate::store::journal::Change;
use crate::store::limits::zeroed;
use crate::store::revision::Revision;

impl Grid {
    /// The map as a unit of size 1 sees it.
    pub(crate) fn for_profile(&self, profile: &Profile) -> Result<Self> {
        let slots = self.layout.slots();
        let mut open = Bits::new(slots)?;
        let mut land = Bits::new(slots)?;
        let mut surcharges: Vec<u8> = zeroed(Terrain::length(slots))?;
        let mut high_costs = Vec::new();
        for first in (0..self.height()).map(|y| self.layout.row(y)) {
            for (slot, surcharge) in (first..).zip(&mut surcharges[first..][..self.width() as usize]) {
                let (passability, cost) = self.tile_for(slot, Some(profile));
                if passability != Passability::Wall {
                    open.set(slot);
                    land.put(slot, passability == Passability::Land);
                    *surcharge = (cost - 1) as u8;
                    high_costs.extend((cost > 256).then_some((slot, cost)));
                }
            }
        }
        let mut terrain = Terrain::of_surcharges(surcharges, &open);
        high_costs.into_iter().try_for_each(|(slot, cost)| terrain.set_cost(slot, cost, &open, slots))?;
        let mut view = Self::of_parts(self.layout, open, terrain);
        view.land = self.has_water().then_some(land);
        view.wiring = self.wiring.clone();
        view.edges = self.edges.clone();
        if profile.has_steps() {
            for (at, heading) in self.steps().map(|(at, heading, _)| (at, heading)).chain(self.steps_with_kinds()) {
                view.set_step(at, heading, self.step_for(self.layout.slot(at), heading, Some(profile)))?;
            }
        }
        for (from, to) in self.links().map(|(from, to, _)| (self.layout.slot(from), self.layout.slot(to))) {
            view.replace_link(from, to, self.link_for(from, to, Some(profile)).map(|cost| (cost, 0)));
        }
        Ok(view)
    }

    /// The map as a square unit sees it: a tile is open if the unit fits with its top-left corner there.
    pub(crate) fn for_size(&self, size: u32) -> Result<Self> {
        let mut view = Self::of_parts(self.layout, self.shrunk(&self.open, size), self.terrain.clone());
        view.land = self.land.as_ref().map(|land| self.shrunk(land, size));
        view.wiring = self.wiring.clone();
        for (index, (&before, &after)) in self.open.words().iter().zip(view.open.words()).enumerate() {
            for bit in ones(before & !after) {
                view.terrain.set_open(64 * index + bit, false);
            }
        }
        let unit = Body { size, profile: None };
        for at in self.positions_across_seams(size) {
            view.put(at, self.passability(at, &unit));
        }
        view.edges = self.edges.clone();
        for (tile, ..) in self.steps().filter(|&(.., cost)| cost == 0) {
            self.positions_over(tile, size).try_for_each(|at| self.copy_position(&mut view, at, &unit))?;
        }
        Ok(view)
    }

    /// Works out again whether a unit can be at a position of its view, and its steps from there.
    fn copy_position(&self, view: &mut Grid, at: Point, unit: &Body) -> Result<()> {
        view.put(at, self.passability(at, unit));
        let (slot, [given, barred]) = (self.layout.slot(at), self.steps_of_unit(at, unit));
        Directions(given.0 | view.given_and_barred(slot, None)[0].0).try_for_each(|heading| {
            let cost = if barred.has(heading) { Some(0) } else { self.step_for(slot, heading, unit.profile.as_ref()) };
            view.put_step(slot, heading, cost)
        })
    }

    /// The bits that begin a square of set ones.
    fn shrunk(&self, plane: &Bits, size: u32) -> Bits {
        let mut plane = plane.clone();
        for spacing in [1, self.layout.stride()] {
            // Each pass doubles the length of the run of open tiles that a set bit stands for.
            let mut run = 1;
            while run < size as usize {
                let extra = run.min(size as usize - run);
                for index in 0..plane.words().len() {
                    let ahead = (index * 64).saturating_add(extra.saturating_mul(spacing));
                    let beyond = if ahead < self.layout.slots() { plane.word(ahead) } else { 0 };
                    plane.words_mut()[index] &= beyond;
                }
                run += extra;
            }
        }
        plane
    }

    /// The positions at which a unit of size 2 or more would lie across a joined edge, or on two floors.
    fn positions_across_seams(&self, size: u32) -> impl Iterator<Item = Point> + use<> {
        let (last, rows) = (Point::new(self.width() - 1, self.height() - 1), self.floor_height());
        let right = self.wrap().joins_sides().then(|| Area::new((last.x.saturating_sub(size - 2), 0), last));
        let floors = if self.wrap().joins_ends() || self.floors() > 1 { 1..self.floors() + 1 } else { 0..0 };
        let bottom = move |floor: u32| Area::new((0, floor * rows - rows.min(size - 1)), (last.x, floor * rows - 1));
        right.into_iter().chain(floors.map(bottom)).flat_map(Area::points)
    }

    /// Brings a view that was made of an earlier revision up to date. Returns whether it could.
    ///
    /// The unit has a profile or a size above 1, and not both.
    pub(crate) fn repair_view(&self, view: &mut Grid, unit: &Body, made_from: Revision) -> Result<bool> {
        let Some(edits) = self.journal.since(made_from) else { return Ok(false) };
        // A flip is felt at size² positions, and each takes a look at every row of the unit.
        let flips = edits.clone().filter(|edit| matches!(edit.change, Change::Flip | Change::Step)).count();
        if flips.saturating_mul((unit.size as usize).saturating_pow(3)) > self.layout.slots().max(1 << 12) {
            return Ok(false);
        }
        for edit in edits {
            let (slot, at) = (edit.slot as usize, self.layout.point(edit.slot as usize));
            view.set_cost(at, self.tile_for(slot, unit.profile.as_ref()).1)?;
            view.set_one_way(at, self.only_exit(slot))?;
            match edit.change {
                Change::Link => view.copy_links(slot, self, unit.profile.as_ref())?,
                Change::Kind if unit.profile.is_none() => {}
                Change::Flip | Change::Step | Change::Kind => {
                    self.positions_over(at, unit.size).try_for_each(|corner| self.copy_position(view, corner, unit))?
                }
                Change::Cost | Change::OneWay | Change::Opacity => {}
            }
        }
        Ok(true)
    }
}
