//! What users ask for. A job sets engines to work, and has their results checked before it reports them.

mod autosave;
pub(crate) mod beans;
mod checked_solve;
pub(crate) mod design;
pub(crate) mod draw;
pub(crate) mod exchange;
mod folder;
pub(crate) mod generate;
pub(crate) mod graph;
pub(crate) mod prove;
pub(crate) mod puzzle;
pub(crate) mod recorded;
pub mod scenario;
pub(crate) mod score;
pub(crate) mod search;
pub(crate) mod solve;
pub(crate) mod table;
pub(crate) mod verify;
