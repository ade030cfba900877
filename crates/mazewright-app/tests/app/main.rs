//! What a front end other than the program relies on. The program's own tests cover the commands end to end.

mod homework;
mod lessons;
mod pointing;
mod requests;
mod sessions;

fn level(text: &str) -> mazewright::Level {
    text.parse().unwrap()
}
