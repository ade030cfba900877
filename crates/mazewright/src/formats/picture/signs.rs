//! Coloured dots, arrows and words, each as one thing.

use std::cmp::Reverse;

use super::colours::{Blob, Colours, MOST_MARKS};
use super::hue::{HUES, Hue};
use super::outline::Outline;
use super::pixels::bounds::{Bounds, distance};
use super::site::Site;
use crate::base::geometry::Point;
use crate::formats::ends::End;

/// A word has at least so many letters that stand apart.
const FEWEST_LETTERS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sign {
    pub(super) hue: Hue,
    pub(super) bounds: Bounds,
    /// The middle of its largest part, or of the whole of a word.
    pub(super) centre: Point,
    pub(super) size: u64,
    /// The end that its colour makes it.
    pub(super) end: Option<End>,
    is_vivid: bool,
    is_word: bool,
}

/// Each list is from the top left.
pub(super) struct Signs {
    pub(super) inside: Vec<Sign>,
    pub(super) outside: Vec<Sign>,
    /// Whether colour that is no sign lies in the maze.
    pub(super) has_overlay: bool,
}

impl Signs {
    pub(super) fn find(colours: &Colours, site: &Site, outline: &Outline) -> Self {
        // An arrow with an outline of its own may be joined to the outer wall by that.
        let is_shut_in = |sign: &Sign| {
            let is_off_floor = outline.main_floor.as_ref().is_some_and(|main| !main.has_any_in(sign.bounds));
            let is_at_rim = sign.bounds.grown(site.corridor, site.walls.size()).ring().any(|at| !outline.area.has(at));
            is_off_floor
                && is_at_rim
                && !site.is_blocky()
                && site.is_elaborate
                && 2 * sign.bounds.length() > 3 * site.corridor
        };
        let is_in_maze = |sign: &Sign| {
            outline.area.has(sign.centre) && !is_shut_in(sign) || outline.doors.is_none() && !site.is_elaborate
        };
        // A table has many dull colours.
        let signs = grouped(colours, site).into_iter().filter(|sign| sign.is_vivid || outline.area.has(sign.centre));
        let (inside, outside) = signs.partition(is_in_maze);
        let [mut inside, outside] = [inside, outside].map(chief);
        let overlays: Vec<Hue> = HUES.into_iter().filter(|&hue| is_overlay(hue, colours, &inside, outline)).collect();
        inside.retain(|sign| !overlays.contains(&sign.hue));
        Self { inside, outside, has_overlay: !overlays.is_empty() }
    }
}

/// Whether a hue is in the maze as a line, a fill or a scatter, and so not as marks.
fn is_overlay(hue: Hue, colours: &Colours, inside: &[Sign], outline: &Outline) -> bool {
    let own = inside.iter().filter(|sign| sign.hue == hue);
    let largest = own.clone().map(|sign| sign.size).max().unwrap_or(0);
    let mut lines =
        colours.blobs.iter().filter(|blob| blob.hue == hue && !blob.is_spot && outline.area.has(blob.centre));
    own.count() > MOST_MARKS || lines.any(|line| 4 * line.size >= largest && line.size > 8)
}

fn grouped(colours: &Colours, site: &Site) -> Vec<Sign> {
    let mut spots: Vec<&Blob> = colours.spots().collect();
    spots.sort_by_key(|spot| Reverse(spot.size));
    let are_one = |one: &Blob, other: &Blob| {
        let is_between = |blob: &Blob| matches!(blob.hue, Hue::Teal | Hue::Purple);
        let height =
            one.bounds.length().max(other.bounds.length()).min(2 * one.bounds.length().min(other.bounds.length()));
        let may_be_letters = !site.is_blocky() && 12 * height < site.bounds.length();
        let reach = (site.corridor / 5).max(if may_be_letters { 3 * height / 2 } else { 0 });
        (one.hue == other.hue || may_be_letters && (is_between(one) || is_between(other)))
            && one.bounds.distance(other.bounds) <= reach
    };
    let mut signs = Vec::new();
    while let Some(&&Blob { hue, centre, size: largest_part, is_vivid, .. }) = spots.first() {
        let (mut parts, mut done) = (vec![spots.remove(0)], 0);
        while let Some(&part) = parts.get(done) {
            parts.extend(spots.extract_if(.., |spot| are_one(part, spot)));
            done += 1;
        }
        let bounds = parts.iter().fold(parts[0].bounds, |bounds, part| bounds.joined(part.bounds));
        let size = parts.iter().map(|part| part.size).sum();
        let is_word = parts.len() >= FEWEST_LETTERS && 3 * largest_part < 2 * size;
        let middle = parts.iter().map(|part| part.centre).min_by_key(|&at| distance(at, bounds.middle()));
        signs.push(Sign {
            hue,
            bounds,
            centre: middle.filter(|_| is_word).unwrap_or(centre),
            size,
            end: None,
            is_vivid,
            is_word,
        });
    }
    signs.retain(|sign| !sign.is_word || 2 * sign.bounds.width().min(sign.bounds.height()) < site.bounds.length());
    // A word says for itself which end it is, so it may have any colour, unless the colours are those of traffic lights.
    let are_lights = [Hue::Green, Hue::Red].into_iter().all(|hue| signs.iter().any(|sign| sign.hue == hue));
    for sign in &mut signs {
        sign.end = match sign.hue {
            _ if sign.is_word && !are_lights => None,
            Hue::Green | Hue::Blue => Some(End::Start),
            Hue::Red => Some(End::Goal),
            _ => None,
        };
    }
    signs.sort_by_key(|sign| (sign.bounds.low.y, sign.bounds.low.x));
    signs
}

/// Without those that are much smaller than another of their hue.
fn chief(mut signs: Vec<Sign>) -> Vec<Sign> {
    let mut largest = [0; HUES.len()];
    signs.iter().for_each(|sign| largest[sign.hue as usize] = sign.size.max(largest[sign.hue as usize]));
    signs.retain(|sign| 4 * sign.size >= largest[sign.hue as usize]);
    signs
}
