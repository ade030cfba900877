//! A map's projection and an object's outline, as their elements give them.

use super::element::{Element, damaged};
use crate::base::error::{Error, Result};
use crate::base::stagger::Stagger;
use crate::formats::editor::outline::Outline;
use crate::formats::editor::projection::Projection;
use crate::formats::lines::excerpt;

impl Projection {
    pub(super) fn of(map: &Element) -> Result<Self> {
        let mut projection = Self::from_above(map.pair("tilewidth", "tileheight")?);
        let tile_size @ [width, height] = projection.tile_size;
        match map.get("orientation") {
            "orthogonal" => {}
            "oblique" => {
                let [skew_x, skew_y]: [f64; 2] = map.pair("skewx", "skewy")?;
                projection.tiles = [[width, skew_y], [skew_x, height]];
                projection.objects = [[1.0, skew_y / width], [skew_x / height, 1.0]];
            }
            "isometric" => {
                projection.is_isometric = true;
                projection.tiles = [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]];
                // Both of an object's coordinates count in the height of a tile.
                projection.objects = projection.tiles.map(|step| step.map(|pixels| pixels / height));
            }
            "hexagonal" => {
                let axis = usize::from(map.get("staggeraxis") != "x");
                projection.stagger = Some(match (axis, map.get("staggerindex") == "even") {
                    (0, false) => Stagger::OddColumns,
                    (0, true) => Stagger::EvenColumns,
                    (_, false) => Stagger::OddRows,
                    (_, true) => Stagger::EvenRows,
                });
                let pitch = (tile_size[axis] + map.number::<f64>("hexsidelength")?.max(0.0)) / 2.0;
                projection.tiles[axis][axis] = pitch;
                projection.corner[axis] = (tile_size[axis] - pitch) / 2.0;
            }
            other => {
                return Err(Error::malformed(format!("a Tiled map whose orientation is {other:?} cannot be read"))
                    .with_fix("use an orthogonal, isometric, oblique or hexagonal map"));
            }
        }
        Ok(projection)
    }
}

impl Outline {
    /// The shape of an `object` element, from its own position.
    pub(super) fn of(object: &Element) -> Result<Self> {
        let size @ [width, height]: [f64; 2] = object.pair("width", "height")?;
        let shapes = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
        let shape = object.children.iter().find(|child| shapes.contains(&child.tag.as_str()));
        let Some(shape) = shape.filter(|shape| shape.tag != "text") else {
            // A label, or an old map's point, has a place and no extent.
            let is_point = shape.is_some() || size == [0.0, 0.0];
            let point = Self { corners: vec![[width / 2.0, height / 2.0]], is_closed: false };
            return Ok(if is_point { point } else { Self::rectangle(size) });
        };
        let corner = |pair: &str| {
            let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            let corner = pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            corner.ok_or_else(|| object.locate(damaged(format!("{} is no point of a {}", excerpt(pair), shape.tag))))
        };
        let corners = match shape.tag.as_str() {
            "ellipse" => return Ok(Self::rounded(size, size.map(|side| side / 2.0))),
            "capsule" => return Ok(Self::rounded(size, [width.min(height) / 2.0; 2])),
            "point" => vec![[0.0, 0.0]],
            _ => shape.get("points").split_whitespace().map(corner).collect::<Result<_>>()?,
        };
        Ok(Self { corners, is_closed: shape.tag != "polyline" })
    }
}
