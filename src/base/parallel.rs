//! A parallel map whose machinery is compiled once. The searches exist for ten kinds of bit set, and a
//! parallel iterator in one of them is compiled ten times.

use std::sync::OnceLock;

use rayon::prelude::*;

/// The results of `job` for 0, 1, ... up to `count`, in that order. It runs on the pool that it is called in.
pub(crate) fn map<T: Send + Sync>(count: usize, job: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    for_each(count, &|index| drop(results[index].set(job(index))));
    results.into_iter().map(|result| result.into_inner().expect("every job has run")).collect()
}

fn for_each(count: usize, job: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(job);
}
