//! The core of the npm package. The TypeScript in `web/package` is what users call.

mod board;
mod crowd;
mod fields;
mod making;
mod routes;
