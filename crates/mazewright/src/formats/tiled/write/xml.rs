//! Writing `.tmx` maps.

use std::io::Write;

use base64::Engine;

use super::{BACKGROUND, MARKS, TILE_PIXELS, TILESET, WALL_PICTURE, ends, middle, properties, tile_id};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::draw::scene::Scene;
use crate::map::level::Level;

pub(crate) fn write(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let width = level.width();
    let height = level.height();
    let property = |(name, value): (&str, String)| format!("\n  <property name=\"{name}\" value=\"{value}\"/>");
    let mut properties: String = properties(level)?.into_iter().map(property).collect();
    if !properties.is_empty() {
        properties = format!("\n <properties>{properties}\n </properties>");
    }
    let ends = ends(level);
    let route_id = ends.len() + 1;
    let picture = base64::engine::general_purpose::STANDARD.encode(WALL_PICTURE.1);
    let next_id = ends.len() + 2;
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" infinite="0" backgroundcolor="{BACKGROUND}" nextlayerid="3" nextobjectid="{next_id}">{properties}
 <tileset firstgid="1" name="{TILESET}" tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" tilecount="1" columns="0">
  <tile id="0">
   <properties><property name="collides" type="bool" value="true"/></properties>
   <image format="png" source="" width="{TILE_PIXELS}" height="{TILE_PIXELS}"><data encoding="base64">{picture}</data></image>
  </tile>
 </tileset>
 <layer id="1" name="collisions" width="{width}" height="{height}">
  <data encoding="csv">"#
    )?;
    write_ids(level, out)?;
    writeln!(out, "</data>\n </layer>\n <objectgroup id=\"2\" name=\"{MARKS}\">")?;
    for (id, (name, at)) in (1..).zip(ends) {
        let [x, y] = middle(at);
        writeln!(out, r#"  <object id="{id}" name="{name}" x="{x}" y="{y}"><point/></object>"#)?;
    }
    if !scene.route.is_empty() {
        let points =
            scene.route.iter().map(|&at| middle(at)).map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
        writeln!(out, r#"  <object id="{route_id}" name="route" x="0" y="0"><polyline points="{points}"/></object>"#)?;
    }
    Ok(writeln!(out, " </objectgroup>\n</map>")?)
}

/// The tile ids, with commas between and a line for each row.
fn write_ids(level: &Level, out: &mut dyn Write) -> Result<()> {
    let last = Point::new(level.width() - 1, level.height() - 1);
    for at in Point::all(level.width(), level.height()) {
        let after: &[u8] = if at == last {
            b"\n"
        } else if at.x == last.x {
            b",\n"
        } else {
            b","
        };
        out.write_all(&[b'0' + tile_id(level, at)])?;
        out.write_all(after)?;
    }
    Ok(())
}
