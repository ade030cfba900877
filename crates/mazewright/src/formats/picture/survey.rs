//! A first look along some rows and columns: how wide and how dark the lines are, and whether the light is even.

use image::{Rgb, RgbImage};

use super::hue::{HUES, Hue};
use super::pixels::grey::luma;
use super::pixels::{percent, quantile};
use crate::base::geometry::{Direction, Point};

const LINES_SAMPLED: u32 = 96;
/// A change of shade that is smaller than this is never a line.
const LEAST_DEPTH: u32 = 12;
/// Neighbours that usually differ by more than this are noise, unless they are all dark or light.
const MOST_NOISE: u32 = 30;
/// In pixels along its longer side.
const SMALLEST_PHOTOGRAPH: u32 = 160;

/// What the file, the user or an earlier look has said.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) is_lossy: bool,
    pub(super) is_photograph: bool,
    pub(super) has_light_walls: Option<bool>,
}

/// A dark place between two lighter ones.
#[derive(Clone, Copy)]
struct Dip {
    /// At half its depth.
    width: u32,
    depth: u32,
    /// The darker of its two sides.
    paper: u32,
    /// From the dip before it, or 0.
    spacing: u32,
    /// The number of its profile, and the places there of its bottom and of its lighter side.
    place: (usize, [usize; 2]),
}

pub(super) struct Survey {
    /// The colours of the walls, if they are vivid.
    pub(super) wall_hues: Vec<Hue>,
    /// For each hue, the percentage of the dark lines that have at least a tinge of it.
    pub(super) tints: [u64; HUES.len()],
    /// Whether the thin things are light, and the ground dark.
    pub(super) has_light_lines: bool,
    /// In pixels: across a line, and from one to the next.
    pub(super) width: u32,
    pub(super) spacing: u32,
    /// In percent of the paper's shade: the depth of a faint line, and of a bold one.
    pub(super) depth: u32,
    pub(super) bold_depth: u32,
    /// The usual difference between neighbouring pixels.
    pub(super) noise: u32,
    /// Whether a program drew it, so that equal shades are exactly equal.
    pub(super) is_exact: bool,
    /// Whether one threshold will do for all of it.
    pub(super) is_crisp: bool,
}

/// Where each profile begins, and which way it runs.
fn courses((width, height): (u32, u32)) -> Vec<(Point, Direction)> {
    let places = |length: u32| (length / LINES_SAMPLED / 2..length).step_by((length / LINES_SAMPLED) as usize | 1);
    let rows = places(height).map(|y| (Point::new(0, y), Direction::East));
    rows.chain(places(width).map(|x| (Point::new(x, 0), Direction::South))).collect()
}

fn profiles(picture: &RgbImage) -> Vec<Vec<u8>> {
    let shade = |at: Point| picture.get_pixel_checked(at.x, at.y).copied().map(luma);
    let along = |(from, way): (Point, Direction)| (0..).map_while(|steps| shade(from.advance(way, steps))).collect();
    courses(picture.dimensions()).into_iter().map(along).collect()
}

/// The colour of each dip's bottom, as it would be on white paper.
fn colours(picture: &RgbImage, dips: &[Dip]) -> Vec<Rgb<u8>> {
    let courses = courses(picture.dimensions());
    let colour = |dip: &Dip| {
        let (from, way) = courses[dip.place.0];
        let [ink, paper] = dip.place.1.map(|steps| from.advance(way, steps as u32)).map(|at| picture[(at.x, at.y)]);
        Rgb([0, 1, 2].map(|part| (255.0 * f32::from(ink[part]) / f32::from(paper[part].max(1))) as u8))
    };
    dips.iter().map(colour).collect()
}

/// For each hue, the percentage of the lines that have it. It is 0 unless there are so many as the `fewest`.
///
/// Each line that is crossed has a vote, so a long thin wall outweighs a large mark, and walls a route between them.
fn shares(dips: &[Dip], hues: impl Iterator<Item = Option<Hue>>, fewest: usize) -> [u64; HUES.len()] {
    let all: u64 = dips.iter().map(|dip| u64::from(by_depth(dip))).sum();
    let mut votes = [(0, 0); HUES.len()];
    for (dip, hue) in dips.iter().zip(hues).filter_map(|(dip, hue)| Some((dip, hue?))) {
        votes[hue as usize] = (votes[hue as usize].0 + u64::from(by_depth(dip)), votes[hue as usize].1 + 1);
    }
    let is_rainbow = votes.iter().map(|votes| votes.1).sum::<usize>() > (2 * fewest).max(2 * dips.len() / 3);
    votes.map(|(weight, count)| match () {
        () if is_rainbow && 30 * weight > all => 100,
        () if count >= fewest => 100 * weight / all.max(1),
        () => 0,
    })
}

/// Adds the dips of a profile that are at least so deep.
fn find_dips((number, profile): (usize, &[u8]), least: u32, dips: &mut Vec<Dip>) {
    let shade = |index: usize| u32::from(profile[index]);
    // Peaks and troughs by turns, beginning and ending with a peak.
    let mut turns = vec![0];
    for index in 1..profile.len() {
        let is_rising = turns.len() % 2 == 1;
        let Some(last) = turns.last_mut() else { return };
        if is_rising == (shade(index) > shade(*last)) {
            *last = index;
        } else if shade(index).abs_diff(shade(*last)) >= least {
            turns.push(index);
        }
    }
    let mut previous = None;
    for three in turns.windows(3).step_by(2) {
        let paper = shade(three[0]).min(shade(three[2]));
        let depth = paper - shade(three[1]);
        let is_inside = |&index: &usize| 2 * shade(index) < 2 * paper - depth;
        let before = (three[0]..three[1]).rev().take_while(is_inside).count();
        let width = before + (three[1]..three[2]).take_while(is_inside).count();
        let spacing = previous.replace(three[1]).map_or(0, |previous| three[1] - previous);
        let place = (number, [three[1], if shade(three[0]) > paper { three[0] } else { three[2] }]);
        dips.push(Dip { width: width as u32, depth, paper, spacing: spacing as u32, place });
    }
}

fn dips_of(profiles: &[Vec<u8>], least: u32) -> Vec<Dip> {
    let mut dips = Vec::new();
    profiles.iter().map(Vec::as_slice).enumerate().for_each(|profile| find_dips(profile, least, &mut dips));
    dips
}

/// The value below which lie so many percent of the dips, by weight.
fn typical(dips: &[Dip], percent: u64, value: impl Fn(&Dip) -> u32, weight: impl Fn(&Dip) -> u32) -> u32 {
    let mut counts = [0; 2048];
    dips.iter().for_each(|dip| counts[(value(dip) as usize).min(2047)] += u64::from(weight(dip)));
    quantile(&counts, percent) as u32
}

/// Deep dips count for more, so that the grain of a table does not outvote the walls.
fn by_depth(dip: &Dip) -> u32 {
    dip.depth * dip.depth
}

/// The percentage of a picture that is flat, and neither black nor as light as its paper: a table, or a shadow.
fn percent_in_shade(profiles: &[Vec<u8>], paper: u32) -> u64 {
    let is_shaded = |stretch: &[u8]| stretch.iter().all(|&shade| shade > 40 && u32::from(shade) + 16 < paper);
    percent(profiles.iter().flat_map(|profile| profile.chunks(12)), is_shaded)
}

fn spacing_of(dips: &[Dip]) -> u32 {
    typical(dips, 50, |dip| dip.spacing, |dip| dip.depth * u32::from(dip.spacing > 0))
}

/// The mean difference between pixels a little way apart, where it is smallest. A camera smears its noise over neighbours.
fn grain(profiles: &[Vec<u8>]) -> f64 {
    let mut steps: Vec<u8> =
        profiles.iter().flat_map(|profile| profile.windows(5)).map(|five| five[0].abs_diff(five[4])).collect();
    steps.sort_unstable();
    steps.truncate(steps.len() * 3 / 5);
    steps.iter().copied().map(f64::from).sum::<f64>() / steps.len().max(1) as f64
}

impl Survey {
    pub(super) fn of(picture: &RgbImage, known: Known) -> Self {
        let upright = profiles(picture);
        let inverse: Vec<Vec<u8>> =
            upright.iter().map(|profile| profile.iter().map(|shade| !shade).collect()).collect();
        let mut steps = [0_u64; 256];
        for pair in upright.iter().flat_map(|profile| profile.windows(2)) {
            steps[usize::from(pair[0].abs_diff(pair[1]))] += 1;
        }
        let noise = quantile(&steps, 40) as u32;
        let slight: u64 = steps[1..4].iter().sum();
        let is_exact =
            !known.is_lossy && (noise == 0 && steps[0] >= 12 * slight || steps[1..32].iter().all(|&count| count == 0));
        let least = ((10.0 * grain(&upright)) as u32).clamp(LEAST_DEPTH, 40);
        let width_of = |dips: &[Dip]| typical(dips, 40, |dip| dip.width, by_depth);
        let contrast = |profiles: &[Vec<u8>]| typical(&dips_of(profiles, least), 90, |dip| dip.depth, by_depth);
        // The halo that sharpening puts beside a line is no line of its own.
        let bold = least.max(contrast(&upright).max(contrast(&inverse)) / 3);
        let [dark_width, light_width] = [&upright, &inverse].map(|profiles| width_of(&dips_of(profiles, bold)));
        let has_light_lines = known.has_light_walls.unwrap_or(3 * light_width < 2 * dark_width && light_width > 0);
        let profiles = if has_light_lines { inverse } else { upright };
        let mut dips = dips_of(&profiles, bold);
        let colours = if has_light_lines { Vec::new() } else { colours(picture, &dips) };
        let tints = shares(&dips, colours.iter().copied().map(Hue::dull), profiles.len());
        let vivid = shares(&dips, colours.iter().copied().map(Hue::vivid), 3 * profiles.len() / 2);
        let wall_hues: Vec<Hue> = HUES.into_iter().filter(|&hue| vivid[hue as usize] >= 25).collect();
        if wall_hues.is_empty() {
            dips = dips_of(&profiles, least);
        } else {
            let is_wall = |colour: Rgb<u8>| Hue::dull(colour).is_some_and(|hue| wall_hues.contains(&hue));
            dips = dips.into_iter().zip(colours).filter(|&(_, colour)| is_wall(colour)).map(|(dip, _)| dip).collect();
        }

        let relative = |dip: &Dip| 100 * dip.depth / dip.paper;
        let mut survey = Self {
            wall_hues,
            tints,
            has_light_lines,
            width: width_of(&dips).max(1),
            spacing: spacing_of(&dips),
            depth: typical(&dips, 20, relative, |dip| dip.depth),
            bold_depth: typical(&dips, 75, relative, by_depth),
            noise,
            is_exact,
            is_crisp: true,
        };
        let is_thumbnail = picture.width().max(picture.height()) < SMALLEST_PHOTOGRAPH;
        let suits_one_threshold = || !known.is_photograph && survey.suits_one_threshold(&profiles, &dips);
        survey.is_crisp = is_thumbnail || dips.is_empty() || noise > MOST_NOISE || suits_one_threshold();
        survey
    }

    fn suits_one_threshold(&self, profiles: &[Vec<u8>], dips: &[Dip]) -> bool {
        let contrast = typical(dips, 90, |dip| dip.depth, by_depth);
        let mut plain = dips_of(profiles, contrast / 4 + 1);
        // A mark dims the paper of a dip or two, and a shadow that of many.
        let papers: Vec<u32> = plain.iter().map(|dip| dip.paper).collect();
        for (dip, five) in plain.iter_mut().skip(2).zip(papers.windows(5)) {
            dip.paper = five.iter().copied().fold(0, u32::max);
        }
        let [dim, bright] = [4, 90].map(|percent| typical(&plain, percent, |dip| dip.paper, |_| 1));
        let spacing = spacing_of(&plain);
        // Blur and JPEG dim a narrow corridor in any light, and a drawing may have tinted floors.
        let is_coarse = spacing < 24 || profiles.iter().all(|profile| profile.len() < 400);
        let tolerance = if is_coarse { 26 } else { 16 };
        let is_even = 100 * (bright - dim) <= contrast * if self.is_exact { 40 } else { tolerance };
        // A camera leaves paper grey. Lines that are this close have no room for the care that a photograph gets.
        let is_white = bright >= 235 && percent_in_shade(profiles, bright) <= if is_coarse { 12 } else { 1 };
        let is_drawn = self.is_exact || is_white && (self.noise <= 1 || is_coarse) || spacing < 12;

        let (mut faint, bold): (Vec<&Dip>, Vec<&Dip>) = dips.iter().partition(|dip| 100 * dip.depth < 45 * contrast);
        // A pale line that is wider than the walls is a route.
        faint.retain(|dip| dip.width <= (3 * self.width / 2).max(3));
        let area = |dips: &[&Dip]| dips.iter().map(|dip| u64::from(dip.depth) * u64::from(dip.width)).sum::<u64>();
        let only_frame_is_bold =
            bold.len() <= 2 * profiles.len() && faint.len() > 3 * bold.len() && 8 * area(&faint) > area(&bold);
        let has_faint_walls = 2 * area(&faint) > area(&bold) || only_frame_is_bold && 3 * self.width < self.spacing;
        // Marks and a drawn route are many of the dips in a very small picture.
        let is_small = self.spacing < 8 || dips.len() < 3 * profiles.len();
        self.is_exact && (is_small || 3 * self.width >= self.spacing) || is_even && is_drawn && !has_faint_walls
    }
}
