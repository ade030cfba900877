//! The second module of the npm package, and the studio's long jobs: readers, pictures and books.

mod book;
mod files;
mod making;
mod studio;
