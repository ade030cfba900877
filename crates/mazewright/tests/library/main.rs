//! The library as its users see it. Property tests draw their cases from fixed seeds.

mod answers;
mod cases;
mod corpus;
mod crowds;
mod fields;
mod formats;
mod garbage;
mod generators;
mod index;
mod layers;
mod oracle;
mod pictures;
mod sight;
mod solvers;
mod text_dialects;
mod tiled_maps;
