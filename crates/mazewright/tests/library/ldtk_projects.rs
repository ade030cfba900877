//! LDtk projects: levels, IntGrid values and entities.

use mazewright::*;
use serde_json::{Value, json};

use crate::tiled_doubts::outcome;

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
    assert!(*reading.level() == text("S#G\n...") && reading.level().doubts()[0].cause().contains("water"));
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

/// A layer of 5 by 3 tiles, with these keys too.
fn layer(name: &str, kind: &str, mut keys: Value) -> Value {
    let usual =
        json!({"__identifier": name, "__type": kind, "__cWid": 5, "__cHei": 3, "__gridSize": 16, "__tilesetDefUid": 7});
    keys.as_object_mut().unwrap().extend(usual.as_object().unwrap().clone());
    keys
}

/// The middle column holds these values.
fn int_grid(name: &str, [top, middle, bottom]: [u32; 3]) -> Value {
    layer(name, "IntGrid", json!({"intGridCsv": [0, 0, top, 0, 0, 0, 0, middle, 0, 0, 0, 0, bottom, 0, 0]}))
}

/// The tile 3 lies on the top two places of the middle column.
fn tiles(name: &str, kind: &str) -> Value {
    let key = if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
    layer(name, kind, json!({key: [{"px": [32, 0], "t": 3}, {"px": [32, 16], "t": 3}]}))
}

/// The way from the top left to the top right takes 4 steps, or 8 round the top two tiles of the middle column.
fn crossing(definitions: Value, mut layers: Vec<Value>) -> String {
    let ends = json!([{"__identifier": "Player", "__grid": [0, 0]}, {"__identifier": "Goal", "__grid": [4, 0]}]);
    layers.push(layer("Ends", "Entities", json!({"entityInstances": ends})));
    json!({"defs": definitions, "levels": [{"identifier": "One", "layerInstances": layers}]}).to_string()
}

#[test]
fn a_value_blocks_by_its_name_its_group_or_its_layer() {
    for (layer, name, group, expected) in [
        ("Map", "stone_wall", "", "8"),
        ("Map", "granite", "Solid", "8"),
        ("Map", "ladder", "Solid", "ladder=wall"),
        ("Map", "pit", "", "pit=floor"),
        ("Map", "marble", "", "marble=floor"),
        ("Map", "marble", "Walkable", "4"),
        ("Map", "grass", "", "4"),
        ("Collisions", "stone", "", "8"),
        ("Collisions", "ladder", "", "4"),
        ("Collisions", "water", "", "water=wall"),
    ] {
        let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": name, "groupUid": 5}]);
        let groups = json!([{"uid": 5, "identifier": group}]);
        let defs = json!({"layers": [{"identifier": layer, "intGridValues": values, "intGridValuesGroups": groups}]});
        let project = crossing(defs, vec![int_grid(layer, [2, 1, 0])]);
        assert_eq!(outcome(Reader::new(), &project), expected, "{layer} {name} {group}");
        assert_eq!(outcome(Reader::new().blocking_tile(1), &project), "4");
        assert_eq!(outcome(Reader::new().blocking_tile(1).blocking_property(name), &project), "8");
        assert!(outcome(Reader::new().blocking_tile(9), &project).contains("does not have the tile id 9"));
    }
}

#[test]
fn the_only_value_is_wall_unless_its_layer_says_otherwise() {
    for (name, expected) in [("IntGrid", "8"), ("Grass", "4"), ("Mud", "Mud 1=wall")] {
        assert_eq!(outcome(Reader::new(), &crossing(json!({}), vec![int_grid(name, [1, 1, 0])])), expected);
    }
    let painted_floor = layer("Floor", "IntGrid", json!({"intGridCsv": [1, 1, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1]}));
    assert_eq!(outcome(Reader::new(), &crossing(json!({}), vec![painted_floor])), "unpainted=floor");
}

#[test]
fn tiles_block_or_cost_by_their_tags_their_data_or_their_layer() {
    let tagged = |tag: &str| json!({"uid": 7, "enumTags": [{"enumValueId": tag, "tileIds": [3]}]});
    let with_data = |data: &str| json!({"uid": 7, "customData": [{"tileId": 3, "data": data}]});
    for (name, kind, set, expected) in [
        ("Props", "Tiles", tagged("Solid"), "8"),
        ("Props", "AutoLayer", tagged("Solid"), "8"),
        ("Props", "Tiles", tagged("Lava"), "Lava=floor"),
        ("Props", "Tiles", tagged("Shiny"), "Props=floor"),
        ("Props", "Tiles", with_data(r#"{"sound": "thud", "solid": true}"#), "8"),
        ("Props", "Tiles", with_data("solid"), "8"),
        ("Props", "Tiles", with_data("solid = false"), "4"),
        ("Floor", "Tiles", with_data("cost=50"), "8"),
        ("Walls", "Tiles", json!({}), "8"),
        ("Walls", "AutoLayer", json!({}), "8"),
        ("Shadows", "AutoLayer", json!({}), "4"),
    ] {
        let project = crossing(json!({"tilesets": [set]}), vec![tiles(name, kind), int_grid("Collisions", [0; 3])]);
        assert_eq!(outcome(Reader::new(), &project), expected, "{project}");
        assert_eq!(outcome(Reader::new().blocking_layer(name), &project), "8");
    }
    let beside_values = crossing(json!({}), vec![tiles("Walls", "Tiles"), int_grid("Collisions", [0, 1, 0])]);
    assert_eq!(outcome(Reader::new(), &beside_values), "Walls=floor");
}

#[test]
fn entities_block_as_far_as_they_reach() {
    let solid = json!([{"__identifier": "solid", "__value": true}]);
    for (mut entity, expected) in [
        (json!({"__identifier": "Wall"}), "8"),
        (json!({"__identifier": "Anvil", "__tags": ["solid"]}), "8"),
        (json!({"__identifier": "Anvil", "fieldInstances": solid}), "8"),
        (json!({"__identifier": "Crate"}), "Crate=floor"),
        (json!({"__identifier": "Wall", "width": 2, "px": [32, 32]}), "8"),
        (json!({"__identifier": "Coin"}), "4"),
        (json!({"__identifier": "Spawn", "__tags": ["enemy"]}), "4"),
    ] {
        for (key, value) in
            [("__grid", json!([2, 1])), ("px", json!([40, 32])), ("__pivot", json!([0.5, 1])), ("height", json!(32))]
        {
            entity.as_object_mut().unwrap().entry(key).or_insert(value);
        }
        let things = layer("Things", "Entities", json!({"entityInstances": [entity]}));
        let project = crossing(json!({}), vec![things, int_grid("Collisions", [0; 3])]);
        assert_eq!(outcome(Reader::new(), &project), expected, "{project}");
    }
    let wall = json!({"__identifier": "Wall", "__grid": [2, 0]});
    let without_values = crossing(json!({}), vec![layer("Things", "Entities", json!({"entityInstances": [wall]}))]);
    assert_eq!(outcome(Reader::new(), &without_values), "6");
}
