//! Resuming, shards and `merge`.

use serde_json::json;

use crate::sandbox::Sandbox;

const JOBS: [&str; 2] = ["prove --people 7 --method enumerate", "prove --people 6 --method sat --cubes 5"];

#[test]
fn merged_shards_equal_a_single_run() {
    for job in JOBS {
        let sandbox = Sandbox::new();
        let single = sandbox.answer(&format!("{job} --out single --threads 1"));
        for shard in 1..=3 {
            sandbox.answer(&format!("{job} --shard {shard}/3 --out s{shard}")).has(json!({"optimal": false}));
        }
        let partial =
            sandbox.run("merge s1 s3 --out merged --json").exits(3).has(json!({"upper_bound": null}));
        assert_eq!(partial.get("missing").as_array().unwrap()[..2], [1, 4]);
        let expected = json!({"trips": single.get("trips"), "optimal": true});
        sandbox.answer("merge s2 s1 s2 --out merged").has(expected.clone());
        sandbox.answer("verify merged").has(expected);
        assert_eq!(sandbox.read("merged/ledger.jsonl"), sandbox.read("single/ledger.jsonl"));
    }
}

#[test]
fn a_run_resumes_from_whatever_a_kill_leaves() {
    for job in JOBS {
        let sandbox = Sandbox::new();
        let whole = sandbox.answer(&format!("{job} --out whole"));
        let ledger = sandbox.read("whole/ledger.jsonl");
        sandbox.copy("whole", "killed");
        // Most records, and the start of one more.
        let kept = ledger[..ledger.len() * 3 / 4].rfind('\n').unwrap() + 9;
        sandbox.write("killed/ledger.jsonl", &ledger[..kept]);
        sandbox.write("killed/.tripbound-draft-abc", "half a proof");
        let resumed = sandbox.answer(&format!("{job} --out killed")).has(json!({"optimal": true}));
        assert!(resumed.get("work").as_u64() < whole.get("work").as_u64());
        assert_eq!(sandbox.read("killed/ledger.jsonl"), ledger);
        assert!(!sandbox.path("killed/.tripbound-draft-abc").exists());
    }
}

#[test]
fn a_limit_leaves_a_proof_undecided_until_it_is_resumed() {
    for job in JOBS {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{job} --work 5 --out p --json")).exits(3).has(json!({"upper_bound": null}));
        sandbox.answer(&format!("{job} --out p")).has(json!({"optimal": true}));
    }
}

#[test]
fn other_problems_are_not_mixed_in() {
    let sandbox = Sandbox::new();
    sandbox.answer("prove --people 6 --method enumerate --shard 1/2 --out first");
    for other in ["--boat 3 --method enumerate", "--method sat", "--method enumerate --target 23"] {
        sandbox.answer(&format!("prove --people 6 {other} --shard 2/2 --out other --force"));
        sandbox.run("merge first other --out merged").exits(2).says("different problems");
        sandbox.run(&format!("prove --people 6 {other} --out first")).exits(2).says("another problem");
    }
    sandbox.run("merge first nowhere --out merged").exits(2).says("holds no ledger");
    sandbox.run("prove --people 6 --shard 0/2").exits(2).says("from 1 to N");
}

#[test]
fn ledgers_of_another_search_and_repeats_that_disagree_are_not_merged() {
    let sandbox = Sandbox::new();
    sandbox.answer("prove --people 6 --method enumerate --out first");
    sandbox.copy("first", "other");
    crate::proofs::forge(&sandbox, "other", |_, records| records[3]["work"] = json!(77_777));
    sandbox.run("merge first other --out merged").exits(1).says("unit 3 disagrees");
    crate::proofs::forge(&sandbox, "other", |header, _| header["claim"]["search"] = json!("lollipop-9"));
    sandbox.run("merge first other --out merged").exits(2).says("different problems or versions");
}

/// NFS grants two hosts a `flock` on one directory, and this library grants every `flock`.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C compiler"]
fn a_second_shard_in_one_folder_is_refused_where_flock_is_local() {
    use crate::sandbox::wait_until;

    let sandbox = Sandbox::with(&["results/people-8-boat-2"]);
    sandbox.write("local_flock.c", "int flock(int descriptor, int operation) { return 0; }\n");
    sandbox.sh("cc -shared -fPIC -o local_flock.so local_flock.c").exits(0);
    let shard = |flags: &str| {
        let witness = "--from results/people-8-boat-2/certificate.json --no-search";
        format!("LD_PRELOAD=$PWD/local_flock.so exec tripbound prove {witness} --threads 1 --out p {flags}")
    };
    let mut first = sandbox.shell(&shard("--shard 1/2")).spawn().unwrap();
    wait_until(|| sandbox.path("p/ledger.jsonl").exists());
    let second = sandbox.sh(&shard("--shard 2/2 --work 0"));
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(2).says("another run");
    // The lock ends with its run.
    sandbox.sh(&shard("--shard 2/2 --work 0")).exits(3).says("units are missing");
}
