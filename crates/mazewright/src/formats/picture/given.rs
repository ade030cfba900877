//! The ends that the user gives: moving them to floor, and finding the other when only one is given.

use super::outline::Outline;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{distance, line};
use super::pixels::patches::Patches;
use super::site::Site;
use crate::base::error::{Error, ErrorKind, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::formats::account::Account;

/// An end, and where the way from it comes into the maze. The two differ only for an end in the margin.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub(super) at: Point,
    pub(super) entry: Point,
}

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
    pub(super) fn settle(&self, what: &str, at: Point, account: &mut Account) -> Result<End> {
        let ((width, height), Site { corridor, thickness, .. }) = (self.floor.size(), self.site);
        let is_kept = self.sensible.has(at) || self.seal == 0 && self.floor.has(at) && self.site.is_blocky();
        if is_kept || at.x >= width || at.y >= height {
            return Ok(End { at, entry: at });
        }
        let is_in_margin = self.outline.area.nearest(at, *thickness.min(&(corridor / 4))).is_none();
        let entry = match is_in_margin {
            true => self.entry_from(at).map_err(|lack| {
                let cause = Wording::about(what, at, &format!("is in the margin, and {lack}"));
                let error = Error::ambiguous(cause).at(Place::Map(at)).with_settings(&[Setting::From, Setting::To]);
                error.with_fix("give a position inside the maze")
            })?,
            false => self.sensible.nearest(at, *corridor).ok_or_else(|| {
                let cause = Wording::about(what, at, "is inside a wall, with no floor beside it");
                let error = Error::new(ErrorKind::Blocked, cause).at(Place::Map(at));
                error.with_fix("give a position in a corridor").with_settings(&[Setting::From, Setting::To])
            })?,
        };
        if distance(at, entry) > *corridor {
            account.warn(Wording::by_axes(|axes| {
                let [at, entry] = [at, entry].map(|at| axes.position(at));
                format!("{what} {at} is in the margin, and is joined to the opening at {entry}")
            }));
            return Ok(End { at, entry });
        }
        // Paper that is just beside a line is no floor only because the walls were thickened.
        if at != entry && (self.lines.has(at) || distance(at, entry) > 2 * self.seal) {
            let place = if is_in_margin { "in the margin" } else { "on a line or a mark" };
            account.warn(Wording::by_axes(|axes| {
                format!("{what} {} is {place}, and was moved to {}", axes.position(at), axes.position(entry))
            }));
        }
        Ok(End { at: entry, entry })
    }

    /// Where one who stands in the margin is meant to go in, or why that is unclear.
    fn entry_from(&self, at: Point) -> Result<Point, &'static str> {
        let mut doors = match &self.outline.doors {
            Some(doors) => doors.clone(),
            None => self.sensible.nearest(at, self.site.bounds.length()).into_iter().collect(),
        };
        doors.sort_by_key(|&door| distance(door, at));
        let &[nearest, ref rest @ ..] = &doors[..] else { return Err("no opening was seen in the outer wall") };
        let far = distance(nearest, at);
        let is_clear_choice = rest.first().is_none_or(|&next| 2 * far < distance(next, at));
        let is_in_sight =
            line(at, nearest).all(|at| !self.outline.area.has(at) || distance(at, nearest) <= self.site.corridor);
        if far <= self.site.corridor || is_clear_choice && is_in_sight && self.site.is_near(&[at]) {
            return Ok(nearest);
        }
        Err("at no opening")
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
