use mazewright::*;
use serde_json::json;

use crate::oracle::*;

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="8" tileheight="8" {attributes}>{body}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="2" height="2">{data}</layer>"#)
}

const SIZE: &str = r#"width="2" height="2""#;
/// The ids 1, 0, 0, 2.
const CSV: &str = r#"<data encoding="csv">1,0,0,2147483650</data>"#;

fn open_tiles(reader: Reader, text: &str) -> Result<usize> {
    Ok(reader.read(text.as_bytes())?.level().to_grid()?.open_tiles().count())
}

#[test]
fn every_encoding_of_a_layer_is_read() {
    for data in [
        CSV,
        r#"<data><tile gid="1"/><tile/><tile/><tile gid="2"/></data>"#,
        r#"<data encoding="base64"> AQAAAAAAAAAAAAAAAgAAAA== </data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZEAAJiAGAAAoAAQ=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkQAAmIAYATxLa6BAAAAA=</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAAAAAAAAAAAAgAAAA==</data>"#,
    ] {
        assert_eq!(
            open_tiles(Reader::new(), &tmx(SIZE, &format!("<group>{}</group>", layer("Collision", data)))),
            Ok(2),
            "{data}"
        );
    }
    let chunk = r#"<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,0,0,1</chunk></data>"#;
    assert_eq!(open_tiles(Reader::new(), &tmx(r#"infinite="1""#, &layer("walls", chunk))), Ok(2));
}

#[test]
fn candidates_are_listed_unless_one_is_obvious() {
    let tileset = r#"<tileset firstgid="1"><tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>"#;
    let (plain, marked) = (tmx(SIZE, &layer("ground", CSV)), tmx(SIZE, &format!("{tileset}{}", layer("ground", CSV))));
    let torn = marked.replace("ground", "collisions");
    assert_eq!(open_tiles(Reader::new(), &marked), Ok(3));
    let error = open_tiles(Reader::new(), &plain).unwrap_err();
    assert!(error.kind() == ErrorKind::Ambiguous && error.fix().unwrap().contains("2 (1 tiles)"), "{error}");
    assert_eq!(open_tiles(Reader::new(), &torn).unwrap_err().assumptions(), ["collisions=wall", "collisions=floor"]);
    assert_eq!(open_tiles(Reader::new().blocking_layer("ground"), &plain), Ok(2));
    assert_eq!(open_tiles(Reader::new().blocking_tile(2), &plain), Ok(3));
    assert_eq!(open_tiles(Reader::new().blocking_property("solid"), &torn), Ok(3));
    assert!(open_tiles(Reader::new().blocking_layer("sky"), &plain).unwrap_err().fix().unwrap().contains("ground"));
}

#[test]
fn a_tileset_is_found_beside_its_map() {
    let folder = tempfile::tempdir().unwrap();
    let tileset = r#"{"tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}"#;
    std::fs::write(folder.path().join("set.tsj"), tileset).unwrap();
    std::fs::write(
        folder.path().join("map.tmx"),
        tmx(SIZE, &format!(r#"<tileset firstgid="2" source="set.tsj"/>{}"#, layer("a", CSV))),
    )
    .unwrap();
    let grid = Level::open(folder.path().join("map.tmx")).unwrap().to_grid().unwrap();
    assert!(grid.is_open((0, 0)) && !grid.is_open((1, 1)));
}

const FIRST_TILE_COLLIDES: &[u8] =
    br#"<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>"#;

/// A map with the tile 1 from one tileset file, and the tile 2 from another.
fn with_tilesets(first: &str, second: &str) -> String {
    let tilesets = format!(r#"<tileset firstgid="1" source="{first}"/><tileset firstgid="2" source="{second}"/>"#);
    tmx(SIZE, &format!("{tilesets}{}", layer("a", CSV)))
}

#[test]
fn a_tileset_is_handed_over_by_its_source_or_its_file_name() {
    for (name, sources, open, missing) in [
        ("art/a.tsx", ["art/a.tsx", "b.tsx"], 3, 1),
        ("a.tsx", ["../art/a.tsx", "b.tsx"], 3, 1),
        ("a.tsx", [r"art\a.tsx", r"art\a.tsx"], 2, 0),
        ("a.tsx", ["a.tsx", "old/a.tsx"], 3, 1),
    ] {
        let map = with_tilesets(sources[0], sources[1]);
        let reading = Reader::new().tileset(name, FIRST_TILE_COLLIDES).read(map.as_bytes()).unwrap();
        assert_eq!(reading.level().grid().unwrap().open_tiles().count(), open, "{sources:?}");
        assert_eq!(reading.level().doubts().len(), missing, "{sources:?}");
    }
    let either = with_tilesets("new/a.tsx", "old/a.tsx");
    let reading = Reader::new().tileset("a.tsx", FIRST_TILE_COLLIDES).blocking_tile(1).read(either.as_bytes());
    assert_eq!(reading.unwrap().skipped().iter().filter(|what| what.contains("could not be read")).count(), 2);
}

#[test]
fn a_tileset_that_is_handed_over_comes_before_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tsx"), "<tileset/>").unwrap();
    std::fs::write(folder.path().join("b.tsx"), FIRST_TILE_COLLIDES).unwrap();
    let reader = Reader::new().folder(folder.path()).tileset("a.tsx", FIRST_TILE_COLLIDES);
    assert_eq!(open_tiles(reader, &with_tilesets("a.tsx", "b.tsx")), Ok(2));
}

#[test]
fn a_damaged_tileset_that_is_handed_over_is_refused_by_name() {
    let map = with_tilesets("a.tsx", "b.tsx");
    for (bytes, cause) in [
        (&b"<tileset>"[..], "cut short"),
        (b"{\"tiles\": [", "cut short"),
        (b"", "no Tiled tileset"),
        (b"grass", "no Tiled tileset"),
        (map.as_bytes(), "no Tiled tileset"),
    ] {
        let error = open_tiles(Reader::new().tileset("b.tsx", bytes), &map).unwrap_err();
        assert!(error.cause().contains(cause) && error.to_string().contains("b.tsx"), "{error}");
    }
}

#[test]
fn a_written_tmj_has_its_walls_ends_and_route() {
    let level: Level = "SG#".parse().unwrap();
    let mut bytes = Vec::new();
    Writer::new(OutputFormat::Tmj).route(&[Point::new(0, 0), Point::new(1, 0)]).write(&level, &mut bytes).unwrap();
    let map: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    let objects = &map["layers"][1]["objects"];
    assert_eq!(map["layers"][0]["data"], json!([0, 0, 1]));
    assert_eq!(
        ["id", "name", "x", "point"].map(|key| objects[1][key].clone()),
        [json!(2), json!("goal"), json!(24), json!(true)]
    );
    assert_eq!(objects[2]["polyline"], json!([{"x": 8, "y": 8}, {"x": 24, "y": 8}]));
    assert_eq!(map["nextobjectid"], 4);
}

#[test]
fn a_written_map_keeps_its_moves_and_gains_no_ends() {
    let bare = |rows: &str| Level::from(level(rows).to_grid().unwrap());
    let levels = [
        level("S../..G").with_moves(Moves::Eight(Corners::One)),
        bare("#.#/#.#/#.#").with_moves(Moves::King(Corners::Never)),
        bare("#.#/#.#/###").with_ends(Some(Point::new(1, 1)), []),
        bare("#.#/#.#/###").with_ends(None, [Point::new(1, 1)]),
        bare("S#").with_ends(Some(Point::new(0, 0)), []),
    ];
    for format in [OutputFormat::Tmx, OutputFormat::Tmj] {
        for level in &levels {
            let back = Reader::new().read(&written(level, format)).unwrap();
            assert_eq!(back.level(), level, "{format}");
            assert!(back.level().doubts().is_empty() && back.warnings().is_empty() && back.skipped().is_empty());
        }
        let walled_in = bare("S#G").with_ends(Some(Point::new(0, 0)), [Point::new(1, 0), Point::new(2, 0)]);
        assert!(Writer::new(format).write(&walled_in, Vec::new()).unwrap_err().cause().contains("wall"));
    }
}

#[test]
fn damaged_maps_are_refused() {
    let whole = tmx(SIZE, &layer("walls", CSV));
    for (text, cause) in [
        (whole.replace("1,0,0,", "1,0,"), "fewer tiles"),
        (whole.replace("1,0,0,", "1,0,0,0,"), "more tiles"),
        (whole.replace("\"2\"", "\"99999\""), "past the limit"),
        (whole.replace("orthogonal", "staggered"), "staggered"),
        (whole.replace("</map>", ""), "cut short"),
        ("<?xml version=\"1.0\"?><kml></kml>".into(), "no Tiled map"),
    ] {
        assert!(open_tiles(Reader::new(), &text).unwrap_err().cause().contains(cause), "{text}");
    }
}

/// That crate opens only the XML form.
#[test]
fn the_tiled_crate_opens_what_we_write() {
    let (level, folder) =
        (Generator::new(Algorithm::Dungeon, 30, 20).generate().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("map.tmx"), written(&level, OutputFormat::Tmx)).unwrap();
    let map = tiled::Loader::new().load_tmx_map(folder.path().join("map.tmx")).unwrap();
    let walls = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    for (x, y) in (0..30).flat_map(|x| (0..20).map(move |y| (x, y))) {
        assert_eq!(walls.get_tile(x as i32, y as i32).is_none(), level.grid().unwrap().is_open((x, y)));
    }
}
