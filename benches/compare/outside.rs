//! How much of a proof by an outside solver is our own time. It reads Linux's `/proc`.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::timing::Bench;

/// The unit of `/proc/PID/stat`, which Linux fixes.
const TICKS_A_SECOND: f64 = 100.0;

/// Each of `solvers` is a command that writes a proof.
pub fn compare(bench: &Bench, solvers: &[String]) {
    println!(
        "\n| `prove --people 7 --solver` | wall | solver | other processes | tripbound | tripbound / solver |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for solver in solvers {
        // The shell adds the processor time of each run to a log.
        let log = bench.scratch.path().join("times");
        fs::write(&log, "").expect("the scratch folder is writable");
        let timed = format!("sh -c '\"$@\"; status=$?; times >>times; exit $status' sh {solver}");
        let mut command = bench.tripbound("prove --people 7 --force --out proof");
        let started = Instant::now();
        let mut child =
            command.args(["--solver", &timed]).stdout(Stdio::null()).spawn().expect("tripbound runs");
        let [own, children] = seconds_at_exit(child.id());
        let wall = started.elapsed().as_secs_f64();
        assert!(child.wait().expect("it has ended").success(), "{solver} proves the maximum");
        let solving: f64 =
            fs::read_to_string(log).expect("the log is there").split_whitespace().map(seconds).sum();
        let (others, share) = ((children - solving).max(0.0), 100.0 * own / solving);
        println!("| `{solver}` | {wall:.0} s | {solving:.0} s | {others:.0} s | {own:.1} s | {share:.1}% |");
    }
}

/// Of a time as `times` prints it, such as `1m2.5s`.
fn seconds(time: &str) -> f64 {
    let (minutes, seconds) = time.trim_end_matches('s').split_once('m').expect("a time of the shell");
    60.0 * minutes.parse::<f64>().expect("minutes") + seconds.parse::<f64>().expect("seconds")
}

/// The processor time of a child itself, and of its children, once it has ended and before it is reaped.
fn seconds_at_exit(child: u32) -> [f64; 2] {
    loop {
        let stat = fs::read_to_string(format!("/proc/{child}/stat")).expect("this is Linux");
        let fields: Vec<_> = stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
        if fields[0] == "Z" {
            let ticks = |field: usize| fields[field].parse::<f64>().expect("a count of ticks");
            return [11, 13].map(|user| (ticks(user) + ticks(user + 1)) / TICKS_A_SECOND);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}
