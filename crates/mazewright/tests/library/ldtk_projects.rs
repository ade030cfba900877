//! LDtk projects: levels, IntGrid values and entities.

use mazewright::*;
use serde_json::{Value, json};

fn layers(values: [u32; 6]) -> Value {
    json!([
        {"__identifier": "Entities", "__type": "Entities", "__cWid": 6, "__cHei": 4, "__gridSize": 8, "entityInstances": [
            {"__identifier": "Player", "__grid": [1, 1]}, {"__identifier": "Exit", "__grid": [5, 0]}]},
        {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16, "intGridCsv": values},
    ])
}

fn project(levels: Value) -> Vec<u8> {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]);
    let project = json!({
        "__header__": {"fileType": "LDtk Project JSON"},
        "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]},
        "levels": levels,
    });
    serde_json::to_vec(&project).unwrap()
}

fn text(text: &str) -> Level {
    text.parse().unwrap()
}

#[test]
fn values_block_by_name_and_entities_are_the_ends() {
    let bytes = project(json!([{"identifier": "One", "layerInstances": layers([0, 1, 0, 0, 2, 0])}]));
    let reading = Reader::new().read(&bytes).unwrap();
    assert!(*reading.level() == text("S#G\n...") && reading.warnings()[0].contains("water"));
    assert!(*Reader::new().blocking_property("water").read(&bytes).unwrap().level() == text("S.G\n.#."));
    assert!(*Reader::new().blocking_layer("Ground").read(&bytes).unwrap().level() == text("S#G\n.#."));
    assert!(Reader::new().blocking_property("lava").read(&bytes).unwrap_err().fix().unwrap().contains("water"));
}

#[test]
fn a_level_is_chosen_by_name_and_may_have_its_own_file() {
    let bytes = project(json!([
        {"identifier": "Inside", "layerInstances": layers([0, 1, 0, 0, 0, 0])},
        {"identifier": "Outside", "layerInstances": null, "externalRelPath": "world/Outside.ldtkl"},
    ]));
    assert!(Reader::new().read(&bytes).unwrap_err().fix().unwrap().contains("Outside"));
    assert!(*Reader::new().level("Inside").read(&bytes).unwrap().level() == text("S#G\n..."));

    let folder = tempfile::tempdir().unwrap();
    let reader = Reader::new().folder(folder.path()).level("Outside");
    assert!(reader.read(&bytes).unwrap_err().to_string().contains("Outside.ldtkl"));
    std::fs::create_dir(folder.path().join("world")).unwrap();
    let level = json!({"identifier": "Outside", "layerInstances": layers([0, 0, 0, 1, 1, 0])});
    std::fs::write(folder.path().join("world/Outside.ldtkl"), level.to_string()).unwrap();
    assert!(*reader.read(&bytes).unwrap().level() == text("S.G\n##."));
}
