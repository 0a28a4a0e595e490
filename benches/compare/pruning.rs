//! The versions of the pruning, on the same share of the 8-person enumeration.

use std::fs;
use std::path::Path;

use crate::timing::{Bench, Timing};

/// Each run also estimates its cost and lists the units, so the ratio is below that of the whole enumeration.
pub fn compare(bench: &Bench) {
    let witness = Path::new(env!("CARGO_MANIFEST_DIR")).join("results/people-8-boat-2/certificate.json");
    fs::copy(witness, bench.scratch.path().join("witness.json")).expect("the stored witness is there");
    let [first, second, third] = ["lollipop-1", "lollipop-2", "lollipop-3"].map(|pruning| {
        Timing::median((1..=bench.seeds.min(3)).map(|seed| {
            let mut command = bench.tripbound(&format!(
                "prove --people 8 --from witness.json --no-search --shard 7/20 --pruning {pruning} \
                 --seed {seed} --quiet --out {pruning}-{seed}"
            ));
            Bench::time(&mut command, 0, 3)
        }))
    });
    Timing::print_row("`lollipop-1` / `lollipop-2`: a twentieth of the 8-person enumeration", first, second);
    Timing::print_row("`lollipop-2` / `lollipop-3`: the same twentieth", second, third);
}
