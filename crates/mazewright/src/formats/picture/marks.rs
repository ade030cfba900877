//! The ends that a picture shows: coloured marks, then doors, then grey marks, then the centre.

use super::colours::{Colours, MOST_MARKS};
use super::glyphs::Glyph;
use super::hue::HUES;
use super::outline::Outline;
use super::pixels::bounds::distance;
use super::signs::{Sign, Signs};
use super::site::Site;
use crate::base::geometry::Point;
use crate::formats::ends::End;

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

/// More grey marks than this are decoration.
const MOST_GLYPHS: usize = 6;

/// The places of the signs for the start, and of those for a goal.
fn by_end(signs: &[Sign]) -> [Vec<Point>; 2] {
    [End::Start, End::Goal]
        .map(|end| signs.iter().filter(|sign| sign.end == Some(end)).map(|sign| sign.centre).collect())
}

/// The doors, with those that only a sign shows, as where an arrow or a scribble closes one.
fn doors_by_signs(outside: &[Sign], site: &Site, outline: &Outline) -> Option<Vec<Point>> {
    let (doors, main) = (outline.doors.as_ref()?, outline.main_floor.as_ref()?);
    let reach = |sign: &Sign| 2 * site.corridor + sign.bounds.length();
    let entry_at = |sign: &Sign| {
        let door = doors.iter().copied().filter(|&door| main.has(door)).min_by_key(|&door| distance(door, sign.centre));
        door.filter(|&door| distance(door, sign.centre) <= reach(sign) + site.corridor)
            .or_else(|| main.nearest(sign.centre, reach(sign)))
    };
    let is_label =
        |sign: &&Sign| 4 * sign.bounds.length() < site.bounds.length() && 2 * sign.bounds.length() > site.corridor;
    let entries: Vec<Point> = outside.iter().filter(is_label).filter_map(entry_at).collect();
    let true_doors = doors.iter().filter(|&&door| main.has(door));
    let are_apart = matches!(entries[..], [one, other] if 4 * distance(one, other) > site.bounds.length());
    let explain_doors = true_doors.clone().all(|door| entries.contains(door)) || true_doors.count() > 2;
    (site.is_elaborate && are_apart && explain_doors).then_some(entries)
}

impl Shown {
    pub(super) fn find(colours: &Colours, glyphs: &[Glyph], site: &Site, outline: &Outline) -> Self {
        let Signs { mut inside, outside, has_overlay } = Signs::find(colours, site, outline);
        let doors = doors_by_signs(&outside, site, outline).filter(|_| inside.is_empty()).or(outline.doors.clone());
        // Several starts in a maze with two doors are things that lie about in it, and so are many colours in any.
        let has_two_doors = doors.as_ref().is_some_and(|doors| doors.len() == 2) && site.is_elaborate;
        let hues = HUES.into_iter().filter(|&hue| inside.iter().any(|sign| sign.hue == hue)).count();
        if by_end(&inside)[0].len() > 1 && has_two_doors || hues > 2 && inside.len() > 4 {
            inside.clear();
        }
        // A fleck of colour by itself is more likely a stain, or a part of something.
        if matches!(&inside[..], [only] if 4 * only.bounds.length() < site.corridor) && !site.is_elaborate {
            inside.clear();
        }
        let is_clear =
            |glyph: &&Glyph| inside.iter().all(|sign| sign.bounds.distance(glyph.bounds) > site.corridor / 5);
        let plain = inside.iter().filter(|sign| sign.end.is_none() && 3 * sign.bounds.length() >= site.corridor);
        let glyphs: Vec<Glyph> =
            glyphs.iter().filter(is_clear).copied().chain(plain.map(|sign| Glyph::plain(sign.bounds))).collect();

        let mut shown = Self { free_doors: doors.clone(), has_overlay, ..Self::default() };
        shown.take_colours([&inside, &outside], site, glyphs.is_empty());
        let marks: Vec<Point> = shown.starts.iter().chain(&shown.goals).copied().collect();
        let grey = glyphs.iter().map(|glyph| glyph.bounds.middle()).filter(|_| glyphs.len() <= MOST_GLYPHS);
        for at in marks.into_iter().chain(doors.into_iter().flatten()).chain(grey) {
            if shown.candidates.iter().all(|&known| distance(known, at) > site.corridor) {
                shown.candidates.push(at);
            }
        }
        shown.take_glyphs(&glyphs, site.corridor);
        shown
    }

    /// Whether both ends are marks that say which they are.
    pub(super) fn are_coloured(&self) -> bool {
        !self.starts.is_empty() && !self.goals.is_empty() && !self.uses_glyphs
    }

    fn take_colours(&mut self, [inside, outside]: [&[Sign]; 2], site: &Site, has_no_glyphs: bool) {
        let (mut marks, is_walled) = (by_end(inside), self.free_doors.is_some());
        let doors = &self.free_doors.clone().unwrap_or_default()[..];
        // Marks inside the maze win over any in a legend or a logo beside it.
        let unless_marked = |signs: &[Sign]| {
            let mut outer = by_end(signs);
            for (outer, own) in outer.iter_mut().zip(&marks) {
                if !own.is_empty() || outer.len() > MOST_MARKS {
                    outer.clear();
                }
            }
            outer
        };
        let mut outer = unless_marked(outside);
        if doors.is_empty() || !site.has_margin && !site.is_elaborate {
            let is_puzzle = site.is_elaborate && site.has_margin && is_walled;
            outer = if is_puzzle { Default::default() } else { outer };
            self.uses_margin = outer.iter().any(|marks| !marks.is_empty());
            self.free_doors = self.free_doors.take().filter(|_| !self.uses_margin);
        } else {
            let is_at_door = |sign: &&Sign| doors.iter().any(|&door| distance(door, sign.centre) <= 4 * site.corridor);
            let near: Vec<Sign> = outside.iter().filter(is_at_door).copied().collect();
            // A colour that is far from any door may be a title's, so it counts only where nothing else does.
            let is_all_there_is =
                near.is_empty() && has_no_glyphs && doors.len() > 1 && marks.iter().all(Vec::is_empty);
            if !is_all_there_is {
                outer = unless_marked(&near);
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
            (&[one, other], true, true) if doors.len() < 2 || is_at_door(&one) && is_at_door(&other) => {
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
