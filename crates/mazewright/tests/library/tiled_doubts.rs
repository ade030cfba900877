//! Whatever can block or cost in a Tiled map is honoured, or asked about.

use mazewright::*;
use serde_json::json;

/// The steps between a map's own ends; or the likelier assumption of the doubt that stops it; or another error.
pub(crate) fn outcome(reader: Reader, text: &str) -> String {
    let steps = || -> Result<Option<usize>> {
        let level = reader.read(text.as_bytes())?.into_level();
        Ok(level.query()?.solve(&level)?.route().map(|route| route.steps()))
    };
    match steps() {
        Ok(steps) => steps.map_or("no way".into(), |steps| steps.to_string()),
        Err(error) => error.assumptions().first().map_or(error.cause(), |likelier| likelier).into(),
    }
}

fn solved(text: &str) -> String {
    outcome(Reader::new(), text)
}

const ENDS: &str =
    r#"<objectgroup name="ends"><object name="start" x="5" y="5"/><object name="goal" x="45" y="5"/></objectgroup>"#;

/// A map of 5 by 3 tiles of 10 pixels, whose ends are 4 steps apart, or 8 round the top two tiles of the middle column.
fn map(tiles: &str, rest: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="5" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="10">{tiles}</tileset>{rest}{ENDS}</map>"#
    )
}

/// Its ids are digits, with dots for no tile.
fn layer(name: &str, rows: &str) -> String {
    let ids: Vec<String> = rows.replace('/', "").replace('.', "0").chars().map(String::from).collect();
    format!(r#"<layer name="{name}" width="5" height="3"><data encoding="csv">{}</data></layer>"#, ids.join(","))
}

/// The top two tiles of the middle column.
const COLUMN: &str = "..2../..2../.....";
const COLUMN_ON_GROUND: &str = "11211/11211/11111";
/// A tile that no route needs.
const CORNER: &str = "...../...../....3";

fn properties(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

fn tile(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{}">{}</tile>"#, id - 1, properties(name, value))
}

/// The tile 2 is the column, and a tile in the corner surely collides.
fn with_column_of(entry: &str) -> String {
    map(&format!("{entry}{}", tile(3, "collides", "true")), &layer("ground", "11211/11211/11113"))
}

fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

#[test]
fn a_wall_between_tiles_is_never_walked_through() {
    let on_tile = r#"<tile id="1"><objectgroup><object width="1" height="10"/></objectgroup></tile>"#;
    let mut maps = vec![with_column_of(on_tile)];
    for shape in [
        r#"<object x="20"><polyline points="0,0 0,30"/></object>"#,
        r#"<object x="19" width="2" height="30"/>"#,
        r#"<object x="20"><polygon points="0,0 10,0 10,10 3,10 3,30 0,30"/></object>"#,
        r#"<object x="10"><polyline points="0,0 0,10 -10,10"/></object>"#,
        r#"<object x="40"><polyline points="0,0 0,10 10,10"/></object>"#,
        r#"<object x="17"><polyline points="0,0 6,30"/></object>"#,
    ] {
        maps.push(map("", &objects("Collisions", shape)));
    }
    for text in maps {
        assert_eq!(solved(&text), if text.contains("tile id") { "8" } else { "no way" }, "{text}");
    }
    // A question that the file does not ask, with its ends on either side.
    let aside = map("", &objects("Collisions", r#"<object x="20" y="20"><polyline points="0,0 0,10"/></object>"#));
    assert_eq!(solved(&aside), "4");
    let level: Level = aside.parse().unwrap();
    for [from, to] in [[(1, 2), (2, 2)], [(2, 2), (1, 2)]] {
        assert_eq!(Query::new(from, to).solve(&level).unwrap().route().map(Route::steps), Some(3));
    }
}

#[test]
fn a_shape_that_crosses_no_step_is_no_fence() {
    let with = |shape: &str| map("", &objects("Collisions", shape));
    let sloppy: Level = with(r#"<object x="18.5" y="-1" width="12" height="23"/>"#).parse().unwrap();
    assert!(sloppy.doubts().is_empty() && sloppy.to_grid().unwrap().open_tiles().count() == 13);
    assert_eq!(solved(&with(r#"<object x="21" y="1" width="2" height="2"/>"#)), "small shapes=wall");
}

#[test]
fn hexagons_have_fences_too_and_need_no_walls() {
    let line = objects("Collisions", r#"<object x="20" y="-5"><polyline points="0,0 0,13"/></object>"#);
    let hexagons = r#""hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="odd""#;
    assert_eq!(solved(&map("", &line).replace(r#""orthogonal""#, hexagons)), "5");
    assert_eq!(solved(&map("", &layer("Tile Layer 1", COLUMN)).replace(r#""orthogonal""#, hexagons)), "4");
}

#[test]
fn a_layer_beside_the_walls_blocks_or_is_asked_about_by_its_name() {
    for (known, name, expected) in [
        ("Walls", "Walls 2", "8"),
        ("Walls", "StoneWall", "8"),
        ("Walls", "Obstacles", "8"),
        ("Walls", "Rocks", "Rocks=floor"),
        ("Walls", "Tile Layer 3", "Tile Layer 3=floor"),
        ("Walls", "Wall tops", "Wall tops=floor"),
        ("Walls", "Solid color background", "4"),
        ("Walls", "Shadows", "4"),
        ("Collision 1", "Collision 2", "8"),
        ("Collisions", "Not walkable", "Not walkable=wall"),
        ("Collisions", "Walls", "Walls=floor"),
        ("Collisions", "Lava", "Lava=floor"),
        ("Collisions", "Rocks", "4"),
    ] {
        let text = map("", &[layer("base", "11111/11111/11111"), layer(name, COLUMN), layer(known, CORNER)].concat());
        assert_eq!(solved(&text), expected, "{name} beside {known}");
        assert_eq!(outcome(Reader::new().blocking_layer(known), &text), "4");
        if expected.contains('=') {
            assert_eq!(outcome(Reader::new().assume(&format!("{name}=wall")), &text), "8");
        }
    }
    let with_doorway = [layer("Walls", "..2../..2../..2.."), layer("Collisions", COLUMN)].concat();
    assert_eq!(solved(&map("", &with_doorway)), "8");
    let aside = map("", &[layer("Rocks", CORNER), layer("Walls", "..2../...../.....")].concat());
    assert_eq!(solved(&aside), "6");
}

#[test]
fn a_property_blocks_costs_or_is_asked_about() {
    for (name, value, expected) in [
        ("collides", "full", "8"),
        ("collides", "none", "4"),
        ("collides", "top", "collides top=floor"),
        ("ge_collide_left", "true", "ge_collide_left=wall"),
        ("type", "solid", "8"),
        ("deadly", "true", "deadly=floor"),
        ("cost", "50", "8"),
        ("moveCost", "2", "4"),
        ("cost", "999", "8"),
        ("cost", "-1", "cost -1=wall"),
        ("cost", "1.5", "cost values=rounded"),
        ("cost", "high", "cost values=rounded"),
        ("ge_cost_down", "9", "ge_cost_down=ignored"),
        ("speed", "0.1", "speed=ignored"),
        ("sound", "thud", "4"),
    ] {
        assert_eq!(solved(&with_column_of(&tile(2, name, value))), expected, "{name}={value}");
    }
    assert_eq!(solved(&with_column_of(&tile(2, "cost", "2").replace("<tile", r#"<tile type="Lava""#))), "4");
    let worded = with_column_of(&tile(2, "collides", "top"));
    assert_eq!(outcome(Reader::new().blocking_property("collides"), &worded), "collides top=floor");
}

#[test]
fn the_topmost_cost_counts_whether_of_a_tile_a_layer_or_an_area() {
    let road = layer("road", "..3../...../.....");
    let mud = layer("mud", "...../...../4....").replace("<data", &format!("{}<data", properties("cost", "7")));
    let area =
        objects("zones", &format!(r#"<object x="30" width="10" height="20">{}</object>"#, properties("cost", "4")));
    let tiles = [tile(2, "cost", "50"), tile(3, "cost", "2")].concat();
    let text = map(&tiles, &[layer("ground", COLUMN_ON_GROUND), road, mud, area].concat());
    let grid = text.parse::<Level>().unwrap().to_grid().unwrap();
    assert_eq!([(2, 0), (2, 1), (0, 2), (3, 1), (1, 1)].map(|at| grid.cost(at).unwrap()), [2, 50, 7, 4, 1]);
}

#[test]
fn a_walkable_tile_is_floor_unless_something_else_says_otherwise() {
    let walkable = tile(2, "walkable", "true");
    assert_eq!(solved(&map(&walkable, &layer("walls", COLUMN))), "4");
    assert_eq!(outcome(Reader::new().blocking_layer("walls"), &map(&walkable, &layer("walls", COLUMN))), "8");
    assert_eq!(solved(&map(&walkable, &layer("collisions", COLUMN))), "collisions=wall");
    let river = [layer("ground", "11311/11311/11111"), layer("more", "..2../...../.....")].concat();
    assert_eq!(solved(&map(&[walkable, tile(3, "collides", "true")].concat(), &river)), "bridges=wall");
    assert_eq!(solved(&map(&tile(1, "walkable", "true"), &layer("ground", COLUMN_ON_GROUND))), "unmarked tiles=floor");
}

#[test]
fn a_large_blocking_tile_may_block_all_that_it_covers() {
    let tall = format!(r#"<tile id="1"><image width="10" height="20"/>{}</tile>"#, properties("collides", "true"));
    assert_eq!(solved(&map(&tall, &layer("trees", "...../..2../....."))), "overhangs=floor");
}

#[test]
fn the_layer_that_is_moved_least_gives_the_positions() {
    let moved = |layer: String, pixels: i32| layer.replace("<layer", &format!(r#"<layer offsety="{pixels}""#));
    let clouds = moved(layer("clouds", "11111/11111/11111"), 10);
    assert_eq!(solved(&map("", &[clouds, layer("collision", COLUMN)].concat())), "8");
    let raised = map("", &[layer("ground", "11111/11111/11111"), moved(layer("collision", COLUMN), 10)].concat());
    assert_eq!(solved(&raised), "4");
    assert_eq!(solved(&raised.replace("orthogonal", "isometric")), "offsets=height");
}

#[test]
fn a_class_has_the_defaults_of_its_project() {
    let project = |collides: bool| {
        let body = json!({"name": "Body", "members": [{"name": "collides", "value": collides}, {"name": "again", "propertyType": "Body", "value": {}}]});
        let menhir = json!({"name": "Menhir", "members": [{"name": "body", "propertyType": "Body", "value": {}}]});
        json!({"folders": ["maps"], "propertyTypes": [body, menhir]}).to_string()
    };
    let text = with_column_of(r#"<tile id="1" type="Menhir"/>"#);
    let handed = |collides: bool| Reader::new().tileset("game.tiled-project", project(collides).as_bytes());
    assert_eq!(
        [solved(&text), outcome(handed(true), &text), outcome(handed(false), &text)],
        ["Menhir=floor", "8", "4"]
    );
    let overridden = format!(r#"<tile id="1" type="Menhir">{}</tile>"#, properties("collides", "false"));
    assert_eq!(outcome(handed(true), &with_column_of(&overridden)), "4");

    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("game.tiled-project"), project(true)).unwrap();
    for (folder, expected) in [("", "8"), ("maps/caves", "8"), ("other", "Menhir=floor")] {
        std::fs::create_dir_all(root.path().join(folder)).unwrap();
        assert_eq!(outcome(Reader::new().folder(root.path().join(folder)), &text), expected, "{folder}");
    }
}

#[test]
fn every_file_that_is_opened_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.tsx", "<tileset/>"),
        ("b.tx", r#"<template><object class="Sign"/></template>"#),
        ("c.tiled-project", "{}"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let rest = [
        r#"<tileset firstgid="5" source="a.tsx"/>"#,
        &layer("walls", COLUMN),
        &objects("o", r#"<object template="b.tx"/>"#),
    ];
    let reading = Reader::new().folder(folder.path()).read(map("", &rest.concat()).as_bytes()).unwrap();
    let opened: Vec<_> = reading.files().iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(opened, files.map(|(name, _)| name));
}

#[test]
fn what_a_missing_file_describes_is_in_doubt() {
    let with = |rows: &str| {
        map(
            &tile(3, "collides", "true"),
            &format!(r#"<tileset firstgid="5" source="gone.tsx"/>{}"#, layer("ground", rows)),
        )
    };
    for (rows, expected) in [
        ("11511/11511/11113", "gone.tsx=floor"),
        ("61511/11511/11113", "gone.tsx=wall"),
        ("55655/55655/55553", "gone.tsx=floor"),
        ("11111/11511/11113", "4"),
        ("55555/55555/55553", "4"),
    ] {
        assert_eq!(solved(&with(rows)), expected, "{rows}");
        assert_eq!(outcome(Reader::new().blocking_property("collides"), &with(rows)), expected);
        assert_eq!(outcome(Reader::new().assume("gone.tsx=floor"), &with(rows)), "4");
        assert_eq!(outcome(Reader::new().blocking_tile(3), &with(rows)), "4");
    }
    let text = map("", &[layer("walls", CORNER), objects("things", r#"<object template="gone.tx" y="20"/>"#)].concat());
    assert_eq!([solved(&text), outcome(Reader::new().blocking_layer("walls"), &text)], ["gone.tx=floor", "4"]);
}

#[test]
fn ids_of_which_the_map_has_none_are_refused() {
    let text = map("", &layer("ground", COLUMN_ON_GROUND));
    assert_eq!(outcome(Reader::new().blocking_tile(7), &text), "the map does not have the tile id 7");
    assert_eq!(outcome(Reader::new().blocking_tile(7).blocking_tile(2), &text), "8");
}

#[test]
fn the_start_is_the_heros_and_is_no_wall() {
    let with = |rest: String| map("", &[layer("collision", COLUMN), rest].concat()).replace(r#""start""#, r#""Hero""#);
    let spawn = r#"<object name="spawn" x="35" y="5"/>"#;
    assert_eq!(solved(&with(objects("Enemies", spawn))), "8");
    assert_eq!(solved(&with(objects("things", &spawn.replace("name", r#"class="Monster" name"#)))), "8");
    assert!(solved(&with(objects("things", spawn))).contains("more than one start"));
    assert_eq!(solved(&with(objects("things", &spawn.replace("spawn", "Player")))), "1");
    let players = objects("obstacles", r#"<object name="player2" x="10" width="10" height="30"/>"#);
    assert_eq!(solved(&map("", &players)), "4");
}

#[test]
fn the_json_form_says_the_same() {
    let with = |tile: serde_json::Value, shape: serde_json::Value| {
        let ends =
            json!([{"name": "start", "x": 5, "y": 5, "point": true}, {"name": "goal", "x": 45, "y": 5, "point": true}]);
        let layers = json!([
            {"type": "tilelayer", "name": "ground", "width": 5, "height": 3, "data": [1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]},
            {"type": "objectgroup", "name": "collisions", "objects": [shape]},
            {"type": "objectgroup", "name": "ends", "objects": ends},
        ]);
        let set = json!({"firstgid": 1, "tilewidth": 40, "tileheight": 40, "tilerendersize": "grid", "tiles": [tile]});
        let map = json!({"type": "map", "orientation": "orthogonal", "width": 5, "height": 3, "tilewidth": 10, "tileheight": 10, "tilesets": [set], "layers": layers});
        let project = br#"{"propertyTypes": [{"name": "Body", "members": [{"name": "solid", "value": true}]}]}"#;
        outcome(Reader::new().tileset("a.tiled-project", project), &map.to_string())
    };
    let having = |property| json!({"id": 1, "properties": [property]});
    let body = |value| having(json!({"name": "physics", "type": "class", "propertytype": "Body", "value": value}));
    for (tile, shape, expected) in [
        (json!({"id": 1, "objectgroup": {"objects": [{"width": 40, "height": 40}]}}), json!({}), "8"),
        (having(json!({"name": "cost", "type": "float", "value": 50.0})), json!({}), "8"),
        (body(json!({})), json!({}), "8"),
        (body(json!({"solid": false})), json!({}), "4"),
        (json!({}), json!({"x": 20, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 30}]}), "no way"),
        (json!({}), json!({"x": 3, "y": 3, "width": 44, "height": 44, "capsule": true}), "no way"),
    ] {
        assert_eq!(with(tile.clone(), shape.clone()), expected, "{tile} {shape}");
    }
}
