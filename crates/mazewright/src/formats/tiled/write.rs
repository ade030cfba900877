//! Maps for the Tiled editor: a layer of walls named `collisions`, and objects for the ends and the route.

use std::io::Write;

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::draw::scene::Scene;
use crate::formats::output_format::OutputFormat;
use crate::map::level::Level;

const TILE_PIXELS: u64 = 16;

/// The scene must be in tiles.
pub(crate) fn write(scene: &Scene<'_>, format: OutputFormat, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let (width, height) = (level.width(), level.height());
    let middle = |at: Point| [at.x, at.y].map(|index| u64::from(index) * TILE_PIXELS + TILE_PIXELS / 2);
    let ends = level.start.map(|at| ("start", at)).into_iter().chain(level.goals.iter().map(|&at| ("goal", at)));
    let ends: Vec<(usize, &str, [u64; 2])> = (1..).zip(ends).map(|(id, (name, at))| (id, name, middle(at))).collect();
    let route = scene.route.iter().copied().map(middle);
    let route_id = ends.len() + 1;
    let next_id = ends.len() + 2;
    if format == OutputFormat::Tmx {
        writeln!(
            out,
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" infinite="0" nextlayerid="3" nextobjectid="{next_id}">
 <tileset firstgid="1" name="walls" tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" tilecount="1" columns="0">
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer id="1" name="collisions" width="{width}" height="{height}">
  <data encoding="csv">"#
        )?;
        write_ids(level, out)?;
        writeln!(out, "</data>\n </layer>\n <objectgroup id=\"2\" name=\"marks\">")?;
        for (id, name, [x, y]) in ends {
            writeln!(out, r#"  <object id="{id}" name="{name}" x="{x}" y="{y}"><point/></object>"#)?;
        }
        if !scene.route.is_empty() {
            let points = route.map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
            writeln!(
                out,
                r#"  <object id="{route_id}" name="route" x="0" y="0"><polyline points="{points}"/></object>"#
            )?;
        }
        return Ok(writeln!(out, " </objectgroup>\n</map>")?);
    }

    let object = |id, name: &str, [x, y]: [u64; 2], form: &str| {
        format!(
            r#"{{"id":{id},"name":"{name}","type":"","x":{x},"y":{y},"width":0,"height":0,"rotation":0,"visible":true,{form}}}"#
        )
    };
    let mut objects: Vec<String> =
        ends.into_iter().map(|(id, name, at)| object(id, name, at, r#""point":true"#)).collect();
    if !scene.route.is_empty() {
        let points = route.map(|[x, y]| format!(r#"{{"x":{x},"y":{y}}}"#)).collect::<Vec<_>>().join(",");
        objects.push(object(route_id, "route", [0, 0], &format!(r#""polyline":[{points}]"#)));
    }
    writeln!(
        out,
        r#"{{"type":"map","version":"1.10","orientation":"orthogonal","renderorder":"right-down","infinite":false,
"width":{width},"height":{height},"tilewidth":{TILE_PIXELS},"tileheight":{TILE_PIXELS},"nextlayerid":3,"nextobjectid":{next_id},
"tilesets":[{{"firstgid":1,"name":"walls","tilewidth":{TILE_PIXELS},"tileheight":{TILE_PIXELS},"tilecount":1,"columns":0,"margin":0,"spacing":0,
"tiles":[{{"id":0,"properties":[{{"name":"collides","type":"bool","value":true}}]}}]}}],
"layers":[{{"id":1,"name":"collisions","type":"tilelayer","x":0,"y":0,"width":{width},"height":{height},"opacity":1,"visible":true,"data":["#
    )?;
    write_ids(level, out)?;
    let marks =
        r#""id":2,"name":"marks","type":"objectgroup","draworder":"topdown","x":0,"y":0,"opacity":1,"visible":true"#;
    Ok(writeln!(out, "]}},\n{{{marks},\"objects\":[{}]}}]}}", objects.join(",\n"))?)
}

/// 1 for a wall and 0 for floor, with commas between and a line for each row.
fn write_ids(level: &Level, out: &mut dyn Write) -> Result<()> {
    let last = Point::new(level.width() - 1, level.height() - 1);
    for at in Point::all(level.width(), level.height()) {
        let id = if level.grid().is_some_and(|grid| grid.is_open(at)) { b'0' } else { b'1' };
        let after: &[u8] = if at == last {
            b"\n"
        } else if at.x == last.x {
            b",\n"
        } else {
            b","
        };
        out.write_all(&[id])?;
        out.write_all(after)?;
    }
    Ok(())
}
