use mazewright::*;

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
    let chunk = r#"<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,0,0,0</chunk></data>"#;
    assert_eq!(open_tiles(Reader::new(), &tmx(r#"infinite="1""#, &layer("walls", chunk))), Ok(3));
}

#[test]
fn candidates_are_listed_unless_one_is_obvious() {
    let tileset = r#"<tileset firstgid="1"><tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>"#;
    let (plain, marked) = (tmx(SIZE, &layer("ground", CSV)), tmx(SIZE, &format!("{tileset}{}", layer("ground", CSV))));
    let torn = marked.replace("ground", "collisions");
    assert_eq!(open_tiles(Reader::new(), &marked), Ok(3));
    for text in [&plain, &torn] {
        let error = open_tiles(Reader::new(), text).unwrap_err();
        assert!(error.kind() == ErrorKind::Ambiguous && error.fix().unwrap().contains("2 (1 tiles)"), "{error}");
    }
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

#[test]
fn damaged_maps_are_refused() {
    let whole = tmx(SIZE, &layer("walls", CSV));
    for (text, cause) in [
        (whole.replace("1,0,0,", "1,0,"), "fewer tiles"),
        (whole.replace("1,0,0,", "1,0,0,0,"), "more tiles"),
        (whole.replace("\"2\"", "\"99999\""), "past the limit"),
        (whole.replace("orthogonal", "hexagonal"), "square tiles"),
        (whole.replace("</map>", ""), "cut short"),
        ("<svg></svg>".into(), "no Tiled map"),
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
