//! Where Tiled puts objects and shapes, and what they inherit.

use mazewright::*;

/// A map of 6 by 4 tiles of 10 pixels, with the first two rows of tiles given.
fn map(attributes: &str, tilesets: &str, tiles: &str, rest: &str) -> String {
    let count = tiles.split_terminator(',').count();
    let data = format!("{tiles}{}0", "0,".repeat(23 - count));
    format!(
        r#"<map {attributes} width="6" height="4" tileheight="10">{tilesets}
        <layer name="ground" width="6" height="4"><data encoding="csv">{data}</data></layer>{rest}</map>"#
    )
}

const FROM_ABOVE: &str = r#"orientation="orthogonal" tilewidth="10""#;

fn with_collisions(attributes: &str, tilesets: &str, objects: &str) -> String {
    map(attributes, tilesets, "", &format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#))
}

fn rows(reading: &Reading) -> String {
    let grid = reading.level().grid().unwrap();
    let row = |y| (0..grid.width()).map(|x| if grid.is_open((x, y)) { '.' } else { '#' }).collect::<String>();
    (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
}

fn read(text: &str) -> Reading {
    Reader::new().read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn objects_block_the_tiles_that_they_cover() {
    let set = |alignment: &str| {
        format!(r#"<tileset firstgid="1" tilewidth="10" tileheight="10" objectalignment="{alignment}"/>"#)
    };
    let tile = r#"<object gid="1" x="20" y="20" width="20" height="20"/>"#;
    for (alignment, object, expected) in [
        ("", r#"<object x="10" y="10" width="30" height="10"/>"#, "....../.###../....../......"),
        ("", r#"<object x="10" y="10" width="30" height="10" rotation="90"/>"#, "....../#...../#...../#....."),
        ("", r#"<object x="0" y="0" width="40" height="40"><ellipse/></object>"#, ".##.../####../####../.##..."),
        ("", r#"<object x="0" y="0" width="60" height="40"><capsule/></object>"#, ".####./######/######/.####."),
        ("", r#"<object x="10" y="0"><polygon points="0,0 32,0 0,32"/></object>"#, ".###../.##.../.#..../......"),
        ("", r#"<object x="5" y="25"><polyline points="0,0 30,0"/></object>"#, "....../....../####../......"),
        ("", r#"<object x="-50" y="30" width="900" height="900"/>"#, "....../....../....../######"),
        ("unspecified", tile, "..##../..##../....../......"),
        ("topleft", tile, "....../....../..##../..##.."),
        ("center", tile, "....../.##.../.##.../......"),
        ("bottomright", tile, "##..../##..../....../......"),
    ] {
        assert_eq!(
            rows(&read(&with_collisions(FROM_ABOVE, &set(alignment), object))),
            expected,
            "{alignment} {object}"
        );
    }
}

#[test]
fn a_tile_shape_lies_where_its_picture_is_drawn() {
    const ACROSS: u32 = 1 << 31;
    const DIAGONALLY: u32 = 1 << 29;
    let large = r#"tilewidth="20" tileheight="20""#;
    let wide = r#"tilewidth="20" tileheight="10""#;
    let to_grid = format!(r#"{large} tilerendersize="grid""#);
    for (attributes, offset, [width, height], id, expected) in [
        (large, 0, [20, 20], 1, "..##../..##../....../......"),
        (&to_grid, 0, [20, 20], 1, "....../..#.../....../......"),
        (&to_grid, 20, [20, 20], 1, "....../...#../....../......"),
        (large, -10, [20, 10], 1, ".##.../....../....../......"),
        (large, 0, [10, 20], 1 | ACROSS, "...#../...#../....../......"),
        (wide, 0, [10, 10], 1 | DIAGONALLY, "..#.../....../....../......"),
    ] {
        let set = format!(
            r#"<tileset firstgid="1" {attributes}><tileoffset x="{offset}"/><tile id="0"><objectgroup>
            <object width="{width}" height="{height}"/></objectgroup></tile></tileset>"#
        );
        let reading = read(&map(FROM_ABOVE, &set, &format!("{}{id},", "0,".repeat(8)), ""));
        assert_eq!(rows(&reading), expected, "{set} {id}");
        assert!(reading.level().doubts().is_empty());
    }
}

#[test]
fn a_stretched_tile_may_keep_its_proportions() {
    let object = r#"<object gid="1" x="0" y="20" width="60" height="20"/>"#;
    for (mode, expected) in [("stretch", "######/######"), ("preserve-aspect-fit", "..##../..##..")] {
        let set = format!(r#"<tileset firstgid="1" tilewidth="10" tileheight="10" fillmode="{mode}"/>"#);
        assert_eq!(rows(&read(&with_collisions(FROM_ABOVE, &set, object)))[..13], *expected);
    }
}

#[test]
fn the_offsets_of_groups_and_layers_add_up() {
    let group = r#"<group name="collision" offsetx="10"><group name="inner" offsety="10">
        <objectgroup name="crates" offsetx="20"><object width="10" height="10"/></objectgroup></group></group>"#;
    assert_eq!(rows(&read(&map(FROM_ABOVE, "", "", group))), "....../...#../....../......");
}

#[test]
fn isometric_objects_count_in_tile_heights() {
    let objects =
        r#"<object x="10" y="20" width="30" height="10"/><object name="start" x="55" y="5"><point/></object>"#;
    let reading = read(&with_collisions(r#"orientation="isometric" tilewidth="20""#, "", objects));
    assert_eq!(rows(&reading), "....../....../.###../......");
    assert_eq!(reading.level().start(), Some(Point::new(5, 0)));
}

#[test]
fn a_tile_blocks_by_its_shape_its_class_or_a_property_inside_another() {
    for tile in [
        r#"<tile id="1"><objectgroup><object width="10" height="10"/></objectgroup></tile>"#,
        r#"<tile id="1" class="Wall"/>"#,
        r#"<tile id="1" type="solid"/>"#,
        r#"<tile id="1"><properties><property name="physics" type="class"><properties>
            <property name="collides" type="bool" value="true"/></properties></property></properties></tile>"#,
    ] {
        let set = format!(r#"<tileset firstgid="1" tilewidth="10" tileheight="10">{tile}</tileset>"#);
        let object = r#"<objectgroup name="things"><object gid="2" x="50" y="40"/></objectgroup>"#;
        assert_eq!(rows(&read(&map(FROM_ABOVE, &set, "1,2,1,", object))), ".#..../....../....../.....#", "{tile}");
    }
}

#[test]
fn a_template_gives_its_name_and_shape_and_cannot_include_itself() {
    let objects = r#"<object template="crate.tx" x="10"/><object template="crate.tx" y="30" width="50"/>
        <object template="hero.tx" x="55" y="5"/>"#;
    let text = with_collisions(FROM_ABOVE, "", objects);
    let reader = Reader::new().tileset("hero.tx", br#"<template><object name="start"><point/></object></template>"#);
    let with_crate = |object: &str| {
        reader.clone().tileset("crate.tx", format!("<template>{object}</template>").as_bytes()).read(text.as_bytes())
    };
    let reading = with_crate(r#"<object width="20" height="10"/>"#).unwrap();
    assert_eq!(rows(&reading), ".##.../....../....../#####.");
    assert_eq!(reading.level().start(), Some(Point::new(5, 0)));
    assert!(with_crate(r#"<object template="crate.tx"/>"#).unwrap_err().cause().contains("crate.tx"));
    assert!(reader.read(text.as_bytes()).unwrap().level().to_grid().unwrap_err().cause().contains("crate.tx"));
}

#[test]
fn an_end_in_a_wall_is_not_replaced() {
    let objects =
        r#"<object width="20" height="10"/><object name="start" x="5" y="5"/><object name="goal" x="55" y="5"/>"#;
    let error = read(&with_collisions(FROM_ABOVE, "", objects)).level().query().map(drop).unwrap_err();
    assert!(error.cause().contains("start") && error.cause().contains("inside a wall"), "{error}");
}

#[test]
fn a_hexagonal_map_has_its_own_neighbours() {
    let hexagons = r#"orientation="hexagonal" tilewidth="10" hexsidelength="4" staggeraxis="y" staggerindex="even""#;
    let reading = read(&with_collisions(hexagons, "", r#"<object name="start" x="20" y="5"/>"#));
    assert_eq!(reading.level().moves(), Moves::Hex(Stagger::EvenRows));
    assert_eq!(reading.level().start(), Some(Point::new(1, 0)));
}

#[test]
fn deep_nesting_is_refused() {
    let groups = format!("{}{}", "<group>".repeat(100_000), "</group>".repeat(100_000));
    let layers = format!("{}{}", r#"{"layers":["#.repeat(100_000), "]}".repeat(100_000));
    for text in [map(FROM_ABOVE, "", "", &groups), layers, "[".repeat(100_000), r#"{"a":"#.repeat(100_000)] {
        assert!(Reader::new().read(text.as_bytes()).unwrap_err().fix().is_some());
    }
}
