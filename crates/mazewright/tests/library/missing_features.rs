//! Each format works if its feature is on. If it is off, the error names the feature.

use mazewright::*;

/// Whether this build can write a format.
pub(crate) fn is_built(format: OutputFormat) -> bool {
    feature_of(format).is_none_or(is_on)
}

fn feature_of(format: OutputFormat) -> Option<&'static str> {
    match format {
        OutputFormat::Json => Some("json"),
        OutputFormat::Pdf => Some("pdf"),
        OutputFormat::Png => Some("pictures"),
        OutputFormat::Tmj | OutputFormat::Tmx => Some("tiled"),
        _ => None,
    }
}

fn is_on(feature: &str) -> bool {
    let features = [
        ("encodings", cfg!(feature = "encodings")),
        ("json", cfg!(feature = "json")),
        ("pdf", cfg!(feature = "pdf")),
        ("pictures", cfg!(feature = "pictures")),
        ("tiled", cfg!(feature = "tiled")),
    ];
    features.contains(&(feature, true))
}

#[track_caller]
fn assert_needs<T>(feature: &str, outcome: Result<T>) {
    match outcome {
        Ok(_) => assert!(is_on(feature), "it worked without {feature}"),
        Err(error) => assert!(!is_on(feature) && error.fix().unwrap().contains(&format!("`{feature}`")), "{error}"),
    }
}

#[test]
fn writing_names_the_feature_that_it_lacks() {
    let level = Generator::new(Algorithm::Prim, 2, 2).generate().unwrap();
    for &format in OutputFormat::ALL {
        let mut out = Vec::new();
        let outcome = Writer::new(format).write(&level, &mut out);
        assert_eq!(out.is_empty(), !is_built(format), "{format}");
        match feature_of(format) {
            Some(feature) => assert_needs(feature, outcome),
            None => outcome.unwrap(),
        }
    }
}

#[test]
fn reading_names_the_feature_that_it_lacks() {
    let json = br#"{"format": "mazewright-maze", "version": 1, "shape": "tiles", "width": 1, "height": 1,
        "moves": "4", "goals": [], "rows": ["."]}"#;
    let tmj = br#"{"orientation": "orthogonal", "width": 2, "height": 1,
        "layers": [{"name": "walls", "type": "tilelayer", "width": 2, "height": 1, "data": [0, 1]}]}"#;
    let tmx = br#"<map orientation="orthogonal" width="2" height="1">
        <layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;
    let mut png = std::io::Cursor::new(Vec::new());
    let corridor = image::GrayImage::from_fn(3, 3, |_, y| image::Luma([if y == 1 { 255 } else { 0 }]));
    corridor.write_to(&mut png, image::ImageFormat::Png).unwrap();

    let reader = Reader::new();
    assert_needs("json", reader.read(json));
    assert_eq!(reader.read_route(br#"{"path": [[0, 1]]}"#, (0, 0)), Ok(vec![Point::new(0, 1)]));
    assert_needs("tiled", reader.read(tmj));
    assert_needs("tiled", reader.read(tmx));
    assert_needs("pictures", reader.read(png.get_ref()));
    assert_needs("pictures", reader.read_mask(png.get_ref()));
    assert_needs("encodings", reader.read(b"\xDB\xDB\xDB\xDB\nS  G\n\xDB\xDB\xDB\xDB"));
}
