//! The ends that a picture shows: coloured marks, then doors, then grey marks, then the centre.

use super::colours::{Blob, Colours, Hue, MOST_MARKS};
use super::glyphs::Glyph;
use super::outline::Outline;
use super::pixels::bounds::{Bounds, distance};
use super::site::Site;
use crate::base::geometry::Point;

#[derive(Default)]
pub(super) struct Shown {
    pub(super) starts: Vec<Point>,
    pub(super) goals: Vec<Point>,
    /// The doors that no mark has claimed. `None` if there is no outer wall.
    pub(super) free_doors: Option<Vec<Point>>,
    /// Everything that could be an end.
    pub(super) candidates: Vec<Point>,
    /// Whether the marks stand outside the walls and at no door, so that the margin is floor.
    pub(super) uses_margin: bool,
    /// Whether colour that is no mark lies on the floor.
    pub(super) has_overlay: bool,
    /// Whether any end is a grey mark.
    pub(super) uses_glyphs: bool,
}

/// The middles of the blobs of some hues that are marks, if they are few and all spots. `Err` if they are an overlay.
fn spots(blobs: &[&Blob], hues: &[Hue], reach: u32) -> Result<Vec<Point>, ()> {
    let mut found: Vec<(Bounds, Point)> = Vec::new();
    for &hue in hues {
        let own = blobs.iter().filter(|blob| blob.hue == hue);
        let largest = own.clone().map(|blob| blob.size).max().unwrap_or(0);
        for blob in own.filter(|blob| 4 * blob.size >= largest) {
            // The letters of a word are one mark.
            match found.iter_mut().find(|(word, _)| word.distance(blob.bounds) <= reach) {
                _ if !blob.is_spot => return if largest > 8 { Err(()) } else { Ok(Vec::new()) },
                Some((word, _)) => *word = word.joined(blob.bounds),
                None => found.push((blob.bounds, blob.centre)),
            }
        }
    }
    if found.len() > MOST_MARKS {
        return Err(());
    }
    found.sort_by_key(|(bounds, _)| (bounds.low.y, bounds.low.x));
    Ok(found.into_iter().map(|(_, centre)| centre).collect())
}

/// More grey marks than this are decoration.
const MOST_GLYPHS: usize = 6;
const ROLES: [&[Hue]; 2] = [&[Hue::Green, Hue::Blue], &[Hue::Red]];

impl Shown {
    pub(super) fn find(colours: &Colours, glyphs: &[Glyph], site: &Site, outline: &Outline) -> Self {
        let mut shown = Self { free_doors: outline.doors.clone(), ..Self::default() };
        shown.take_colours(colours, site, outline, glyphs.is_empty());
        let doors = outline.doors.as_deref().unwrap_or_default();
        let marks: Vec<Point> = shown.starts.iter().chain(&shown.goals).copied().collect();
        let grey = glyphs.iter().map(|glyph| glyph.bounds.middle()).filter(|_| glyphs.len() <= MOST_GLYPHS);
        for at in marks.into_iter().chain(doors.iter().copied()).chain(grey) {
            if shown.candidates.iter().all(|&known| distance(known, at) > site.corridor) {
                shown.candidates.push(at);
            }
        }
        shown.take_glyphs(glyphs, site.corridor);
        shown
    }

    fn take_colours(&mut self, colours: &Colours, site: &Site, outline: &Outline, has_no_glyphs: bool) {
        let is_in_maze = |blob: &&Blob| outline.area.has(blob.centre) || outline.doors.is_none() && !site.is_elaborate;
        let blobs = colours.spots().chain(colours.blobs.iter().filter(|blob| !blob.is_spot));
        let (inside, outside): (Vec<&Blob>, Vec<&Blob>) = blobs.partition(is_in_maze);
        let reach = site.corridor / 5;
        self.has_overlay = spots(&inside, &[Hue::Amber], reach).is_err();
        let [starts, goals] = ROLES.map(|hues| spots(&inside, hues, reach));
        self.has_overlay |= starts.is_err() || goals.is_err();
        let mut marks = [starts, goals].map(Result::unwrap_or_default);

        // Marks inside the maze win over any in a legend or a logo beside it.
        let doors = outline.doors.as_deref().unwrap_or_default();
        let beside = |role: usize, blobs: &[&Blob]| {
            if marks[role].is_empty() { spots(blobs, ROLES[role], reach).unwrap_or_default() } else { Vec::new() }
        };
        let mut outer = [0, 1].map(|role| beside(role, &outside));
        if doors.is_empty() || !site.has_margin && !site.is_elaborate {
            let is_puzzle = site.is_elaborate && site.has_margin && outline.doors.is_some();
            outer = if is_puzzle { Default::default() } else { outer };
            self.uses_margin = outer.iter().any(|marks| !marks.is_empty());
            self.free_doors = self.free_doors.take().filter(|_| !self.uses_margin);
        } else {
            let is_at_door = |blob: &&&Blob| doors.iter().any(|&door| distance(door, blob.centre) <= 4 * site.corridor);
            let near: Vec<&Blob> = outside.iter().filter(is_at_door).copied().collect();
            // A colour that is far from any door may be a title's, so it counts only where nothing else does.
            let is_all_there_is =
                near.is_empty() && has_no_glyphs && doors.len() > 1 && marks.iter().all(Vec::is_empty);
            if !is_all_there_is {
                outer = [0, 1].map(|role| beside(role, &near));
            }
            outer = labelled_doors(outer, doors);
        }
        for &at in marks.iter().flatten() {
            // A mark claims its nearest door, but a lone door elsewhere stays free for the end that has no mark.
            let door = doors.iter().copied().min_by_key(|&door| distance(door, at));
            let is_in_door = site.is_elaborate && door.is_some_and(|door| distance(door, at) <= 3 * site.corridor / 2);
            if let Some(free) = self.free_doors.as_mut().filter(|free| free.len() > 1 || is_in_door) {
                free.retain(|&free| Some(free) != door);
            }
        }
        if let Some(free) = &mut self.free_doors {
            free.retain(|door| !outer.iter().any(|labelled| labelled.contains(door)));
        }
        marks.iter_mut().zip(outer).for_each(|(marks, outer)| marks.extend(outer));
        [self.starts, self.goals] = marks;
    }

    fn take_glyphs(&mut self, glyphs: &[Glyph], corridor: u32) {
        let doors = self.free_doors.as_deref().unwrap_or_default();
        let is_at_door =
            |glyph: &Glyph| doors.iter().any(|&door| distance(door, glyph.bounds.middle()) <= 2 * corridor);
        let is_marked = |glyph: &Glyph| {
            self.starts.iter().chain(&self.goals).any(|&mark| distance(mark, glyph.bounds.middle()) <= corridor)
        };
        let glyphs: Vec<Glyph> = glyphs.iter().filter(|glyph| !is_marked(glyph)).copied().collect();
        match (&glyphs[..], self.starts.is_empty(), self.goals.is_empty()) {
            (&[one, other], true, true) if doors.len() != 2 || is_at_door(&one) && is_at_door(&other) => {
                let ends = if one.comes_before(&other) { [one, other] } else { [other, one] };
                [self.starts, self.goals] = ends.map(|end| vec![end.bounds.middle()]);
            }
            ([only], true, true) if doors.len() == 1 && !is_at_door(only) => self.goals.push(only.bounds.middle()),
            ([only], false, true) if doors.is_empty() => self.goals.push(only.bounds.middle()),
            ([only], true, false) if doors.is_empty() => self.starts.push(only.bounds.middle()),
            _ => return,
        }
        self.uses_glyphs = true;
    }
}

/// The doors that marks in the margin stand at. There are none if the marks contradict each other, as a window's buttons or
/// two arrows of one colour do.
fn labelled_doors(marks: [Vec<Point>; 2], doors: &[Point]) -> [Vec<Point>; 2] {
    let [starts, goals] = marks.map(|marks| {
        let nearest = |at: Point| doors.iter().copied().min_by_key(|&door| distance(door, at));
        let mut labelled: Vec<Point> = marks.into_iter().filter_map(nearest).collect();
        labelled.sort_unstable();
        labelled.dedup();
        labelled
    });
    let are_all_goals = goals.len() > 1 && goals.len() == doors.len();
    if starts.len() > 1 || are_all_goals || goals.iter().any(|goal| starts.contains(goal)) {
        return Default::default();
    }
    [starts, goals]
}

/// The room in the middle of a maze. It must be wider than any crossing, unless the maze is round.
pub(super) fn centre(site: &Site, outline: &Outline, seal: u32) -> Option<Point> {
    let is_round = site.hull.quadrilateral()?.1 < 80;
    let reach = site.corridor + site.bounds.length() / 25;
    let mut radius = site.corridor * if is_round { 55 } else { 90 } / 100;
    let mut widest = None;
    while let Some(at) = outline.floor.clone().shrunk(radius.saturating_sub(seal)).nearest(site.bounds.middle(), reach)
    {
        widest = Some(at);
        radius += 1 + radius / 10;
    }
    widest.filter(|_| site.corridor > 2)
}
