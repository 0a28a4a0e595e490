//! One module a command: its flags, and the call that it makes.

pub mod beans;
pub mod check_plan;
pub mod design;
pub mod draw;
pub mod export;
pub mod generate;
pub mod import;
pub mod merge;
pub mod prove;
pub mod score;
pub mod search;
pub mod solve;
pub mod table;
pub mod verify;
