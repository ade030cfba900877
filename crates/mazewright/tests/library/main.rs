//! The library as its users see it. Property tests draw their cases from fixed seeds.

mod answers;
mod any_angle;
mod armies;
#[cfg(feature = "pdf")]
mod book_seeds;
mod cases;
mod corpus;
mod crowd_guidance;
mod crowds;
mod doubts;
mod drawn_routes;
mod edits;
mod fields;
mod floors;
mod formats;
mod garbage;
mod generators;
mod index;
mod instructions;
mod layers;
#[cfg(feature = "tiled")]
mod ldtk_projects;
#[cfg(feature = "json")]
mod lockstep;
mod messy_text;
mod missing_features;
mod model;
mod movement;
mod movement_cases;
#[cfg(all(feature = "pdf", feature = "pictures"))]
mod names;
mod oracle;
mod outlines;
mod overlay;
mod page;
#[cfg(feature = "pictures")]
mod photographs;
#[cfg(feature = "pictures")]
mod picture_doubts;
#[cfg(feature = "pictures")]
mod picture_ends;
#[cfg(feature = "pictures")]
mod pictures;
mod plans;
mod puzzles;
mod query_lists;
mod regions;
mod round_trips;
#[cfg(feature = "json")]
mod saving;
mod sight;
mod solvers;
mod text_dialects;
#[cfg(feature = "tiled")]
mod tiled_doubts;
#[cfg(feature = "tiled")]
mod tiled_maps;
#[cfg(feature = "tiled")]
mod tiled_objects;
mod units;
mod weaves;
mod worlds;
mod wrappings;
mod written_routes;
