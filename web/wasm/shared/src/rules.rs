//! The options of a search, a field, a range or a view. The TypeScript has checked them against their declaration.

use js_sys::{Array, Uint32Array};
use mazewright::Profile;
use mazewright_app::options::{Kind, Options, Value};
use wasm_bindgen::JsValue;

use crate::refusal::{Refusal, Result};
use crate::values::points;

/// Each declared name, and then its value. A list of pairs comes flat.
pub type Rules = Array;

pub fn options<T: Options>(rules: &Rules) -> Result<T> {
    let mut options = T::default();
    for place in (0..rules.length()).step_by(2) {
        let name = rules.get(place).as_string().unwrap_or_default();
        let value = T::kind_of(&name).and_then(|kind| value(kind, &rules.get(place + 1)));
        options.set(&name, value.ok_or_else(|| Refusal::of_type(&format!("{name} is no option of that type")))?)?;
    }
    Ok(options)
}

fn value(kind: Kind, given: &JsValue) -> Option<Value> {
    let numbers = || Uint32Array::new(given).to_vec();
    Some(match kind {
        Kind::Flag => Value::Flag(given.as_bool()?),
        Kind::Number(_) => Value::Number(given.as_f64()? as u64),
        Kind::Numbers => Value::Numbers(numbers()),
        Kind::Positions => Value::Positions(points(&numbers())),
        Kind::Profile => Value::Profile(profile(&numbers())),
        Kind::Text(_) => Value::Text(given.as_string()?),
        Kind::Real => Value::Real(given.as_f64()?),
        Kind::Range | Kind::Texts(_) => return None,
    })
}

/// Each entry is a part of a profile, by its place in the TypeScript's list; a kind; whether it has a cost; and that.
fn profile(entries: &[u32]) -> Profile {
    entries.as_chunks().0.iter().fold(Profile::new(), |profile, &[part, kind, has_cost, cost]| {
        match (part, kind as u8) {
            (0, kind) => profile.cost(kind, cost as u16),
            (1, kind) => profile.through(kind, cost as u16),
            (2, kind) => profile.step(kind, (has_cost == 1).then_some(cost as u16)),
            (_, kind) => profile.link(kind, (has_cost == 1).then_some(cost)),
        }
    })
}
