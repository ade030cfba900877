//! The map as a unit sees it, with its profile or its size worked in, and repairing that after edits.

use super::Grid;
use super::passability::Passability;
use super::terrain::Terrain;
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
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
        for first in (0..self.height()).map(|y| self.layout.row(y)) {
            for (slot, surcharge) in (first..).zip(&mut surcharges[first..][..self.width() as usize]) {
                let (passability, cost) = self.tile_for(slot, Some(profile));
                if passability != Passability::Wall {
                    open.set(slot);
                    land.put(slot, passability == Passability::Land);
                    *surcharge = cost - 1;
                }
            }
        }
        let terrain = Terrain::of_surcharges(surcharges, &open);
        let mut view = Self::of_parts(self.layout, open, terrain);
        view.land = self.has_water().then_some(land);
        view.wiring = self.wiring.clone();
        Ok(view)
    }

    /// The map as a square unit sees it: a tile is open if the unit fits with its top-left corner there.
    pub(crate) fn for_size(&self, size: u32) -> Self {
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
        view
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

    /// The positions at which a unit of size 2 or more would lie across a joined edge.
    fn positions_across_seams(&self, size: u32) -> impl Iterator<Item = Point> + use<> {
        let last = Point::new(self.width() - 1, self.height() - 1);
        let right = self.wrap().joins_sides().then(|| Area::new((last.x.saturating_sub(size - 2), 0), last));
        let bottom = self.wrap().joins_ends().then(|| Area::new((0, last.y.saturating_sub(size - 2)), last));
        [right, bottom].into_iter().flatten().flat_map(Area::points)
    }

    /// Brings a view that was made of an earlier revision up to date. Returns whether it could.
    ///
    /// The unit has a profile or a size above 1, and not both.
    pub(crate) fn repair_view(&self, view: &mut Grid, unit: &Body, made_from: Revision) -> Result<bool> {
        let Some(edits) = self.journal.since(made_from) else { return Ok(false) };
        // A flip is felt at size² positions, and each takes a look at every row of the unit.
        let flips = edits.clone().filter(|edit| edit.change == Change::Flip).count();
        if flips.saturating_mul((unit.size as usize).saturating_pow(3)) > self.layout.slots().max(1 << 12) {
            return Ok(false);
        }
        for edit in edits {
            let (slot, at) = (edit.slot as usize, self.layout.point(edit.slot as usize));
            view.set_cost(at, self.tile_for(slot, unit.profile.as_ref()).1)?;
            view.set_one_way(at, self.only_exit(slot))?;
            if edit.change == Change::Flip || edit.change == Change::Kind && unit.profile.is_some() {
                for corner in self.positions_over(at, unit.size) {
                    view.put(corner, self.passability(corner, unit));
                }
            }
        }
        Ok(true)
    }
}
