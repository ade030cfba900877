//! The shape in a picture, for a maze to fill: clip art, an outline or a word.

use image::{DynamicImage, RgbaImage};

use super::decode::{decode_as_it_is, opaque};
use super::hints;
use super::pixels::bitmap::Bitmap;
use super::pixels::grey::{self, luma};
use super::pixels::patches::{Patch, Patches};
use super::shades::{self, Shades};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::formats::account::Account;
use crate::formats::reader::Reader;
use crate::generate::outline::{Kind, Outline};
use crate::map::grid::Grid;

/// In pixels, the least that a drawing is painted at.
const SVG_SIDE: f32 = 800.0;
/// A piece is a speck if the largest is over so many times its size.
const SPECK: u64 = 40;

/// The shape, cropped to the box around it.
pub(crate) fn read_mask(bytes: &[u8], reader: &Reader) -> Result<Grid> {
    cropped(&shape(bytes, reader, &mut Account::default())?)
}

pub(crate) fn read_outline(bytes: &[u8], reader: &Reader) -> Result<Outline> {
    let mut account = Account::default();
    let mut inside = shape(bytes, reader, &mut account)?;
    if let Some(filled) = filled(&inside) {
        account.warn("the mask is an outline, so it was filled in");
        inside = filled;
    }
    let pieces = Patches::of_ink(&inside);
    let largest = pieces.largest().map_or(0, |largest| largest.size);
    let is_speck = |piece: &Patch| SPECK * piece.size < largest;
    let specks = pieces.all.iter().filter(|piece| is_speck(piece)).count();
    match specks {
        0 => {}
        1 => account.warn("a speck beside the mask's shape was dropped"),
        _ => account.warn(format!("{specks} specks or small letters beside the mask's shape were dropped")),
    }
    inside.put_runs(pieces.runs_where(is_speck), false);
    let kept = pieces.all.len() - specks;
    if kept > 1 {
        account.warn(format!("the mask is in {kept} pieces, which are joined where they come nearest"));
    }
    let kind = if kept > 1 { Kind::Pieces } else { Kind::Picture };
    Ok(Outline { warnings: account.warnings.texts, ..Outline::of(cropped(&inside)?, kind) })
}

fn cropped(inside: &Bitmap) -> Result<Grid> {
    let Some(bounds) = inside.bounds() else {
        return Err(Error::malformed("the mask has no shape in it").with_fix("draw it in black on white"));
    };
    Grid::from_fn(bounds.width(), bounds.height(), |at| {
        inside.has(Point::new(bounds.low.x + at.x, bounds.low.y + at.y))
    })
}

fn shape(bytes: &[u8], reader: &Reader, account: &mut Account) -> Result<Bitmap> {
    let picture = decode_as_it_is(bytes, SVG_SIDE, &Reader::new().assume("frame=first"), account)?;
    let says_light = hints(reader)?.0;
    let art = (picture.color().has_alpha() && says_light.is_none()).then(|| art_in(&picture.to_rgba8())).flatten();
    let by_shade = by_shade(picture, says_light == Some(false));
    let Some(art) = art else { return by_shade };
    // Where the two agree but for their edges, the dark pixels are taken, since seeds depend on each of them.
    let is_alike = |dark: &Bitmap| {
        let differing = dark.clone().without(&art).count() + art.clone().without(&dark.clone().grown(1)).count();
        30 * differing <= art.count()
    };
    Ok(by_shade.ok().filter(is_alike).unwrap_or(art))
}

fn by_shade(picture: DynamicImage, is_light: bool) -> Result<Bitmap> {
    let grey = grey::map(&opaque(picture), luma);
    let shades = Shades::measure(&grey, &Bitmap::empty(grey.dimensions()))?.ok_or_else(shades::blank)?;
    let light = shades.light_pixels(&grey);
    Ok(if is_light { light } else { light.inverted() })
}

/// What stands on a transparent ground, if the picture has one. White that borders on the ground is a card behind it.
fn art_in(picture: &RgbaImage) -> Option<Bitmap> {
    let size = picture.dimensions();
    let pixels_where = |test: fn(&[u8; 4]) -> bool| {
        let flags: Vec<u8> = picture.as_chunks().0.iter().map(|pixel| test(pixel).into()).collect();
        Bitmap::of(size, &flags, |flag| flag == 1)
    };
    let clear = pixels_where(|pixel| pixel[3] < 128);
    let solid = clear.clone().inverted();
    if 50 * clear.count() < solid.count() || solid.count() == 0 {
        return None;
    }
    let blank = Patches::of_floor(&pixels_where(|pixel| pixel[3] < 128 || pixel[..3].iter().all(|&shade| shade > 235)));
    let ground = Bitmap::of_runs(size, blank.runs_where(|patch| clear.count_in(blank.runs_of(patch)) > 0));
    let art = ground.inverted();
    Some(if 20 * art.count() < solid.count() { solid } else { art })
}

/// The shape with all that it encloses, if it is a thin line round more than itself.
fn filled(inside: &Bitmap) -> Option<Bitmap> {
    let pieces = Patches::of_ink(inside);
    let line = pieces.all.iter().max_by_key(|piece| piece.bounds.area())?;
    // A stroke's size is about its edge times its width.
    if 20 * line.size > line.edge * u64::from(line.bounds.length()) {
        return None;
    }
    // A frame lets the ground go all the way round, and growing the line closes its small gaps.
    let gap = line.bounds.length() / 100;
    let frame = gap + 1;
    let (width, height) = inside.size();
    let mut framed = Bitmap::empty((width + 2 * frame, height + 2 * frame));
    framed.stamp(inside, frame.into(), frame.into());
    let size = framed.size();
    let rooms = Patches::of_floor(&framed.grown(gap).inverted());
    let enclosed = Bitmap::of_runs(size, rooms.runs_where(|room| !room.bounds.touches_edge(size))).grown(gap + 1);
    let mut filled = inside.clone();
    filled.stamp(&enclosed, -i64::from(frame), -i64::from(frame));
    (filled.count() > 2 * inside.count()).then_some(filled)
}
