//! Callers' code that compiles only while a conversion is the one of its kind, which no comparison of APIs sees.

use mazewright::Point;

/// A second `From<(_, _)>` for `Point` would stop this from compiling, or make the literal an `i32`.
#[test]
fn a_pair_that_becomes_a_point_is_inferred_as_u32() {
    let at = Point::from((4_000_000_000, "7".parse().unwrap()));
    assert_eq!(at, Point::new(4_000_000_000, 7));
}
