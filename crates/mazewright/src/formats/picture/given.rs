//! The ends that the user gives: moving them to floor, and finding the other when only one is given.

use super::outline::Outline;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::distance;
use super::pixels::patches::Patches;
use super::site::Site;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::formats::account::Account;

pub(super) struct Ground<'a> {
    site: &'a Site,
    outline: &'a Outline,
    lines: &'a Bitmap,
    floor: &'a Bitmap,
    /// The floor, less the pockets inside letters and the like.
    sensible: Bitmap,
    seal: u32,
}

impl<'a> Ground<'a> {
    pub(super) fn new(site: &'a Site, outline: &'a Outline, lines: &'a Bitmap, floor: &'a Bitmap, seal: u32) -> Self {
        let regions = Patches::of_floor(floor);
        let least = u64::from(site.corridor).pow(2) / 4;
        let least = least.min(regions.largest().map_or(0, |region| region.size));
        let sensible = Bitmap::of_runs(floor.size(), regions.runs_where(|region| region.size >= least));
        Self { site, outline, lines, floor, sensible, seal }
    }

    /// The floor that a given position stands for. One that is off the picture stays, to be refused as that.
    pub(super) fn settle(&self, what: &str, at: Point, account: &mut Account) -> Result<Point> {
        let (width, height) = self.floor.size();
        let is_kept = self.sensible.has(at) || self.seal == 0 && self.floor.has(at) && self.site.is_blocky();
        if is_kept || at.x >= width || at.y >= height {
            return Ok(at);
        }
        let is_in_margin = self.outline.area.nearest(at, self.site.thickness.min(self.site.corridor / 4)).is_none();
        let (moved, place) = match &self.outline.doors {
            Some(doors) if is_in_margin => {
                (doors.iter().copied().min_by_key(|&door| distance(door, at)), "in the margin")
            }
            None if is_in_margin && !self.lines.has(at) => (self.sensible.nearest(at, width + height), "in the margin"),
            _ => (self.sensible.nearest(at, 2 * self.site.corridor + self.site.thickness), "on a line or a mark"),
        };
        let Some(moved) = moved else {
            if !is_in_margin {
                return Ok(at);
            }
            let cause = Wording::about(what, at, "is in the margin, and no opening was seen in the outer wall");
            let error = Error::ambiguous(cause).at(Place::Map(at)).with_settings(&[Setting::From, Setting::To]);
            return Err(error.with_fix("give a position inside the maze"));
        };
        // Paper that is just beside a line is no floor only because the walls were thickened.
        if self.lines.has(at) || distance(at, moved) > 2 * self.seal {
            account.warn(Wording::by_axes(|axes| {
                format!("{what} {} is {place}, and was moved to {}", axes.position(at), axes.position(moved))
            }));
        }
        Ok(moved)
    }
}

/// The other end for a given one. `usual` is what the picture shows for that end, and `same` for the given one.
pub(super) fn partners(given: Point, usual: &[Point], same: &[Point], candidates: &[Point], reach: u32) -> Vec<Point> {
    let apart = |ends: &[Point]| ends.iter().copied().filter(|&at| distance(at, given) > reach).collect::<Vec<_>>();
    let is_at_same = same.iter().any(|&at| usual.iter().all(|&other| distance(at, given) < distance(other, given)));
    if !usual.is_empty() && (is_at_same || !apart(usual).is_empty()) {
        return usual.to_vec();
    }
    [apart(same), apart(candidates)].into_iter().find(|ends| ends.len() == 1).unwrap_or_default()
}
