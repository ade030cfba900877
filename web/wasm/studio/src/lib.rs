//! What the studio needs at once and at every frame: lessons, games and tracing. Its long jobs are in `pictures`.

mod game;
mod lesson;
mod looks;
mod sketch;
mod trace;
