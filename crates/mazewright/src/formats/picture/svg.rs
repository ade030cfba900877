//! Painting an SVG. Nothing that it refers to is opened.

use image::RgbaImage;
use resvg::usvg::{Group, Node, Options, Resolvers, Tree};
use tiny_skia::{Pixmap, Transform};

use crate::base::error::{Error, Result};
use crate::formats::account::Account;
use crate::formats::decode::Text;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::store::limits::MAX_PIXELS;

/// A drawing is enlarged no further than to this many pixels across.
const LARGEST_SIDE: f32 = 4096.0;
/// Parsing and painting go down into each element, so deeper ones could overflow the stack.
const DEEPEST: usize = 64;

/// The width of the thinnest line, in pixels.
fn thinnest_line(root: &Group) -> f32 {
    let mut thinnest = f32::MAX;
    let mut waiting = vec![root];
    while let Some(group) = waiting.pop() {
        for node in group.children() {
            match node {
                Node::Group(inner) => waiting.push(inner),
                Node::Path(path) => {
                    let (across, down) = path.abs_transform().get_scale();
                    let filled = path.abs_bounding_box().map_or(0.0, |bounds| bounds.width().min(bounds.height()));
                    let width = path.stroke().map_or(filled, |stroke| stroke.width().get() * across.min(down));
                    thinnest = if width > 0.0 { thinnest.min(width) } else { thinnest };
                }
                _ => {}
            }
        }
    }
    thinnest
}

fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    text.split('<').skip(1).any(|tag| {
        let is_closed = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_closed && !tag.starts_with(['!', '?']) {
            depth += 1;
        }
        depth > DEEPEST
    })
}

pub(super) fn paint(bytes: &[u8], least_side: f32, reader: &Reader, account: &mut Account) -> Result<RgbaImage> {
    let damaged = |cause: String| {
        Error::malformed(format!("the SVG cannot be read: {cause}")).with_fix("get the whole file, or save it as a PNG")
    };
    let mut text = Text::decode(bytes)?.content;
    // What such a picture shows is not known, so all the room that it takes is in doubt.
    if text.contains("<image") && reader.guess(Guess::may_be_wall("pictures", "the pictures inside the SVG")) {
        text = text.replace("<image", "<rect fill=\"black\"").replace("</image", "</rect").into();
    }
    if is_too_deep(&text) {
        return Err(damaged(format!("it is nested more than {DEEPEST} deep")));
    }
    let mut resolvers = Resolvers::default();
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let options = Options { max_depth: DEEPEST as _, ..Options::default() };
    let tree = Tree::from_str(text.trim_start(), &options, &resolvers).map_err(|error| damaged(error.to_string()))?;
    for (tag, what) in [("<image", "the pictures inside the SVG"), ("<text", "the SVG's text")] {
        if text.contains(tag) {
            account.skip(what);
        }
    }
    let size = tree.size();
    let thinnest = thinnest_line(tree.root());
    let wanted = if thinnest < 0.99 { (2.0 / thinnest).ceil() } else { 1.0 };
    let longest = size.width().max(size.height());
    let scale = wanted.min((LARGEST_SIDE / longest).floor()).max(1.0).max(least_side / longest);
    if scale > 1.0 && least_side == 0.0 {
        account.warn(format!("the SVG has thin lines, so positions count pixels at {scale} times its size"));
    }
    let [width, height] = [size.width(), size.height()].map(|side| (side * scale).ceil() as u32);
    let pixmap = (u64::from(width) * u64::from(height) <= MAX_PIXELS).then(|| Pixmap::new(width, height));
    let mut pixmap = pixmap.flatten().ok_or_else(|| super::too_large(&format!(", at {width}x{height},")))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or_else(|| damaged("it has no size".into()))
}
