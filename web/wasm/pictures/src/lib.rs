//! The second module of the npm package, and the studio's long jobs: readers, pictures, books and plans.

mod book;
mod files;
mod making;
mod plan;
mod readings;
mod studio;
