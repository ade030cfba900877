//! The core of the npm package. The TypeScript in `web/package` is what users call.

mod board;
mod crowd;
mod declared;
mod fields;
mod making;
mod patrol;
mod regions;
mod routes;
mod steps;
