//! The fast ways to pixels against the plain ones, and against input that is meant to be awkward.

mod extremes;
mod model;
mod pages;
mod reference;
mod scenes;
