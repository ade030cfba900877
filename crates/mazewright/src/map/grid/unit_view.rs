//! The map as a large unit sees it.

use std::sync::OnceLock;

use super::{Grid, exits_of};
use crate::base::error::{Error, ErrorKind, Place, Result};
use crate::base::geometry::{Directions, Point};
use crate::base::moves::Moves;
use crate::base::setting::settings;
use crate::base::wording::Wording;
use crate::store::bits::{Bits, ones};
use crate::store::journal::Journal;
use crate::store::revision::Revision;

impl Grid {
    /// Whether a square unit with its top-left tile at `at` covers only open tiles.
    pub(crate) fn fits(&self, at: Point, size: u32) -> bool {
        self.fits_on(&self.open, at, size)
    }

    /// The steps that a square unit can take. To one that is wholly on land, water is a wall.
    pub(crate) fn unit_exits(&self, from: Point, size: u32, moves: Moves) -> Directions {
        let plane = if self.fits_on(self.land_bits(), from, size) { self.land_bits() } else { &self.open };
        let fits = |bit: usize| self.fits_on(plane, from.shifted(bit as i32 % 3 - 1, bit as i32 / 3 - 1), size);
        exits_of((0..9).map(|bit| usize::from(fits(bit)) << bit).sum(), moves)
    }

    fn fits_on(&self, plane: &Bits, at: Point, size: u32) -> bool {
        let corner = Point::new(at.x.saturating_add(size - 1), at.y.saturating_add(size - 1));
        let is_clear = |y: u32| {
            let first = self.layout.slot(Point::new(at.x, y));
            let end = first + size as usize;
            plane.find(false, first, end) == end
        };
        self.layout.contains(corner) && (at.y..=corner.y).all(is_clear)
    }

    /// Refuses a place where a unit of this size cannot stand.
    pub(crate) fn check_fit(&self, what: &str, at: Point, size: u32) -> Result<()> {
        self.open_slot(what, at)?;
        if size == 1 || self.fits(at, size) {
            return Ok(());
        }
        let cause =
            Wording::by_axes(|axes| format!("a unit of size {size} does not fit at {what} {}", axes.position(at)));
        Err(Error::new(ErrorKind::Blocked, cause)
            .at(Place::Map(at))
            .with_fix(format!("a unit's position is its top-left tile, and all its {size}x{size} tiles must be open"))
            .with_settings(settings!(UnitSize)))
    }

    /// The map as a square unit sees it: a tile is open if the unit fits with its top-left corner there.
    pub(crate) fn for_unit(&self, size: u32) -> Self {
        let slots = self.layout.slots();
        let mut shrunk = Self {
            layout: self.layout,
            open: self.open.clone(),
            land: self.land.clone(),
            terrain: self.terrain.clone(),
            stops: OnceLock::new(),
            regions: Default::default(),
            journal: Journal::new(slots),
        };
        for plane in std::iter::once(&mut shrunk.open).chain(&mut shrunk.land) {
            for spacing in [1, self.layout.stride()] {
                // Each pass doubles the length of the run of open tiles that a set bit stands for.
                let mut run = 1;
                while run < size as usize {
                    let extra = run.min(size as usize - run);
                    for index in 0..plane.words().len() {
                        let ahead = (index * 64).saturating_add(extra.saturating_mul(spacing));
                        let beyond = if ahead < slots { plane.word(ahead) } else { 0 };
                        plane.words_mut()[index] &= beyond;
                    }
                    run += extra;
                }
            }
        }
        for (index, (&before, &after)) in self.open.words().iter().zip(shrunk.open.words()).enumerate() {
            for bit in ones(before & !after) {
                shrunk.terrain.set_open(64 * index + bit, false);
            }
        }
        shrunk
    }

    /// Brings what [`for_unit`](Self::for_unit) made of an earlier revision up to date. Returns whether it could.
    pub(crate) fn repair_unit_view(&self, view: &mut Grid, size: u32, made_from: Revision) -> Result<bool> {
        let Some(edits) = self.journal.since(made_from) else { return Ok(false) };
        // A flip is felt at size² positions, and each takes a look at every row of the unit.
        let flips = edits.clone().filter(|edit| edit.is_flip).count();
        if flips.saturating_mul((size as usize).saturating_pow(3)) > self.layout.slots().max(1 << 12) {
            return Ok(false);
        }
        for edit in edits {
            let at = self.layout.point(edit.slot as usize);
            if !edit.is_flip {
                view.set_cost(at, self.terrain(edit.slot as usize))?;
                continue;
            }
            for part in Point::all(size.min(at.x + 1), size.min(at.y + 1)) {
                let corner = Point::new(at.x - part.x, at.y - part.y);
                view.put(corner, self.fits(corner, size), self.fits_on(self.land_bits(), corner, size));
            }
        }
        Ok(true)
    }
}
