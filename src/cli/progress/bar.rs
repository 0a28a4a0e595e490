//! A progress bar, for a terminal.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tripbound::Progress;

use super::{Observer, estimate_line};

/// It is cleared when it is dropped.
pub struct Bar(ProgressBar);

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

impl Bar {
    /// `None` if the terminal cannot redraw a line.
    pub fn new() -> Option<Self> {
        let bar = Some(ProgressBar::no_length()).filter(|bar| !bar.is_hidden())?;
        bar.set_style(style("{spinner} {elapsed} {msg}"));
        bar.enable_steady_tick(Duration::from_millis(200));
        Some(Self(bar))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    pub fn observer(&self) -> Observer {
        let bar = self.0.clone();
        Box::new(move |progress| match progress {
            Progress::Best(trips) => bar.set_message(format!("best so far: {trips} trips")),
            Progress::Units { done, total } => show_count(&bar, "units", done, total),
            Progress::States { done, total } => show_count(&bar, "states", done, total),
            Progress::Estimate { nodes, core_seconds } => {
                if let Some(line) = estimate_line(nodes, core_seconds) {
                    let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
                }
            }
            _ => {}
        })
    }
}

fn show_count(bar: &ProgressBar, what: &str, done: usize, total: usize) {
    bar.set_position(done as u64);
    if bar.length() != Some(total as u64) {
        bar.set_style(style(&format!(
            "{{elapsed_precise}} {{wide_bar}} {{pos}}/{{len}} {what}, about {{eta}} left"
        )));
        bar.set_length(total as u64);
        bar.reset_eta();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
