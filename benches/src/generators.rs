//! Making mazes.

use amaze::generators::{
    BinaryTree4, Eller4, Kruskal4, MazeGenerator2D, Prim4, RecursiveBacktracker4, Sidewinder4, Wilson4,
};
use knossos::maze::{Bias, BinaryTree, Eller, GrowingTree, Method, OrthogonalMazeBuilder, Prim, Sidewinder};
use mazewright::{Algorithm, Generator, Stats};

use crate::maps::Corpus;
use crate::measure::{figure, heading, ratio, row, time};

/// Our nanoseconds a cell, after checking the maze.
pub fn ours(algorithm: Algorithm, side: u32) -> f64 {
    let (seconds, level) =
        time(|| Generator::new(algorithm, side, side).seed(1).generate().expect("the size is allowed"));
    let stats = Stats::of(&level).expect("the ends are open");
    assert!(stats.components == 1 && (stats.is_perfect() || level.grid().is_some()));
    seconds * 1e9 / f64::from(side * side)
}

fn amaze<G: MazeGenerator2D>(side: usize) -> f64 {
    time(|| G::new_from_seed(1).generate(side, side)).0
}

fn knossos<A: knossos::maze::Algorithm + 'static>(side: usize, algorithm: impl Fn() -> A) -> Option<f64> {
    Some(time(|| OrthogonalMazeBuilder::new().width(side).height(side).algorithm(Box::new(algorithm())).build()).0)
}

/// `knossos` has no Wilson's, its Kruskal's is quadratic, and its recursive backtracker overflows the stack at this
/// size. Its growing tree, always taking the newest cell, is the same algorithm.
pub fn beside_peers(_: &Corpus) {
    heading(
        "Generators, beside the faster of `knossos` and `amaze`",
        &["generator", "cells", "knossos ns a cell", "amaze", "ours", "ratio"],
    );
    let compare = |algorithm: Algorithm, side: u32, knossos: Option<f64>, amaze: f64| {
        let per_cell = |seconds: f64| seconds * 1e9 / f64::from(side * side);
        let ours = ours(algorithm, side);
        let best = per_cell(amaze.min(knossos.unwrap_or(f64::MAX)));
        let knossos = knossos.map_or("not run".into(), |seconds| figure(per_cell(seconds)));
        row(
            algorithm.name(),
            &[format!("{side}x{side}"), knossos, figure(per_cell(amaze)), figure(ours), ratio(best / ours)],
        );
    };
    compare(
        Algorithm::BinaryTree,
        1000,
        knossos(1000, || BinaryTree::new(Bias::NorthEast)),
        amaze::<BinaryTree4>(1000),
    );
    compare(Algorithm::Sidewinder, 1000, knossos(1000, || Sidewinder), amaze::<Sidewinder4>(1000));
    compare(
        Algorithm::Backtracker,
        1000,
        knossos(1000, || GrowingTree::new(Method::Newest)),
        amaze::<RecursiveBacktracker4>(1000),
    );
    compare(Algorithm::Kruskal, 1000, None, amaze::<Kruskal4>(1000));
    compare(Algorithm::Prim, 1000, knossos(1000, Prim::new), amaze::<Prim4>(1000));
    compare(Algorithm::Eller, 1000, knossos(1000, || Eller), amaze::<Eller4>(1000));
    compare(Algorithm::Wilson, 250, None, amaze::<Wilson4>(250));
}
