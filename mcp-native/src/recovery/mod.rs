//! `handler doctor` finds what is wrong, and `handler repair` mends it.

pub mod doctor;
mod examination;
pub mod repair;
mod union;
