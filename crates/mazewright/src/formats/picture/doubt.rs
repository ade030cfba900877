//! Checking an answer before it is given. A doubt is never settled by which reading can be solved.

use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::distance;
use super::pixels::patches::Patches;
use super::site::Site;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::level::Level;

/// Refuses ends that were read from the picture and are the same place.
pub(super) fn check_length(level: &Level, site: &Site) -> Result<()> {
    let Some(start) = level.start else { return Ok(()) };
    let is_at_start = |&goal: &Point| goal == start || site.is_elaborate && 2 * distance(start, goal) < site.corridor;
    if level.goals.iter().any(is_at_start) {
        let error =
            Error::ambiguous(Wording::about("both ends seem to be at", start, "and the route would have no length"));
        return Err(error
            .with_fix_by_position("give the start and the goal")
            .with_settings(&[Setting::From, Setting::To]));
    }
    Ok(())
}

/// Refuses a route that would be cut if the ink that is nearly wall were wall. `strict` is the floor that is then left.
pub(super) fn check_route(route: &[Point], strict: Bitmap, site: &Site) -> Result<()> {
    let mut band = Bitmap::empty(strict.size());
    route.iter().for_each(|&at| band.put(at, true));
    let band = band.grown(site.corridor).and(&strict);
    let parts = Patches::of_floor(&band);
    // The part that the route follows for longest, within a few steps of each end, must be the same.
    let part_of = |at: &Point| parts.at(band.nearest(*at, site.corridor / 2)?);
    let inset = (site.corridor as usize).min((route.len() - 1) / 2);
    let inner = &route[inset..route.len() - inset];
    let stride = 1 + site.corridor as usize / 2;
    let first = inner.iter().step_by(stride).find_map(part_of);
    if first.is_some() && first == inner.iter().rev().step_by(stride).find_map(part_of) {
        return Ok(());
    }
    let at = inner.iter().rev().step_by(stride).find(|at| part_of(at) == first).copied().unwrap_or(route[0]);
    Err(Error::ambiguous(Wording::about("the route would pass", at, "where the ink is nearly a wall"))
        .at(Place::Map(at))
        .with_fix("if there is a wall there, name the walls as faint; if not, name the floor as faint")
        .with_settings(&[Setting::Wall, Setting::Floor]))
}

/// Refuses to say that there is no way, if there would be one without the faint ink. `lenient` is the floor without it.
pub(super) fn check_no_way(level: &Level, lenient: &Bitmap) -> Result<()> {
    let parts = Patches::of_floor(lenient);
    let start = level.start.and_then(|start| parts.at(start));
    if start.is_some() && level.goals.iter().any(|&goal| parts.at(goal) == start) {
        return Err(Error::ambiguous("there seems to be no way, but only faint ink or a narrow gap closes it")
            .with_fix("if the ink is wall, name the walls as faint; if not, name the floor as faint")
            .with_settings(&[Setting::Wall, Setting::Floor]));
    }
    Ok(())
}
