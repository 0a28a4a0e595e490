//! The program `tripbound`.

mod cli;

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    restart_without_solver_options();
    ExitCode::from(cli::run(&Vec::from_iter(std::env::args_os())))
}

/// Starts this program again without CaDiCaL's variables, if there are any. Safe Rust cannot unset them in place.
fn restart_without_solver_options() {
    let options = cli::solver_variables();
    let (false, Ok(program)) = (options.is_empty(), std::env::current_exe()) else { return };
    let mut command = Command::new(program);
    command.args(std::env::args_os().skip(1));
    for name in &options {
        command.env_remove(name);
    }
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(not(unix))]
    let error =
        command.status().map_or_else(|error| error, |status| std::process::exit(status.code().unwrap_or(2)));
    eprintln!("error: cannot start again without the CADICAL_ variables ({error}); unset them");
    std::process::exit(2);
}
