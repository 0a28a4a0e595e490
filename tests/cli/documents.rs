//! The documents say what the program does: their commands run, and their generated parts are current.

use std::fs;

use crate::sandbox::{Sandbox, entries, in_project};

/// The fenced blocks of a page that are marked with `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Runs the `console` blocks of a page in order. A line `$ command` is followed by lines that its output
/// holds, where `…` stands for anything. A `toml` block that starts with `# name` is that file.
fn run_page(page: &str) -> usize {
    let (sandbox, mut commands) = (Sandbox::with(&["puzzles", "results"]), 0);
    for file in blocks(page, "toml") {
        sandbox.write(file.lines().next().unwrap().trim_start_matches("# "), file);
    }
    for example in blocks(page, "console").iter().flat_map(|block| block.split("$ ").skip(1)) {
        let (command, shown) = example.split_once('\n').unwrap();
        let (command, target) =
            command.split_once(" > ").map_or((command, None), |(left, file)| (left, Some(file)));
        let run = match command.strip_prefix("tripbound ") {
            Some(_) => sandbox.with_tools(command).exits(if shown.contains("Undecided") { 3 } else { 0 }),
            None => sandbox.tool(command),
        };
        target.iter().for_each(|file| sandbox.write(file, &run.stdout));
        shown.lines().flat_map(|line| line.split('…')).fold(run, |run, text| run.says(text.trim()));
        commands += 1;
    }
    commands
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn the_commands_in_the_manual_run_as_shown() {
    let pages = entries(&in_project("docs")).into_iter().chain([in_project("README.md")]);
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let commands: usize = pages.map(|page| run_page(&fs::read_to_string(page).unwrap())).sum();
    assert!(commands >= 30, "{commands}");
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn every_help_has_examples_that_run() {
    for command in [
        "",
        "solve",
        "score",
        "check-plan",
        "search",
        "design",
        "generate",
        "prove",
        "merge",
        "verify",
        "table",
        "export",
        "import",
        "beans",
        "draw",
        "completions",
    ] {
        let sandbox = Sandbox::with(&["puzzles", "results"]);
        if command == "import" {
            sandbox.answer("export --people 4 --trips 5 --out sat.cnf");
            sandbox.tool("minisat sat.cnf model.txt");
            sandbox.answer("export --people 4 --trips 7 --out unsat.cnf");
            sandbox.refute_outside("unsat");
            sandbox.answer("export --people 4 --trips 7 --cubes 1 --split --out cubes");
            ["cubes/cube-00001", "cubes/cube-00002"]
                .into_iter()
                .for_each(|stem| sandbox.refute_outside(stem));
        }
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  tripbound ")).collect();
        assert!(!examples.is_empty(), "{command}");
        examples.into_iter().for_each(|example| drop(sandbox.run(example).exits(0)));
    }
}

#[test]
fn the_samples_of_the_encodings_are_what_their_commands_write() {
    let sandbox = Sandbox::with(&["puzzles"]);
    for name in ["folded", "plain", "design", "scenario", "bean-moves", "bean-firings"] {
        let read =
            |extension| fs::read_to_string(in_project(&format!("encodings/{name}.{extension}"))).unwrap();
        sandbox.run(blocks(&read("md"), "console")[0].strip_prefix("$ tripbound ").unwrap()).exits(0);
        assert!(sandbox.read(&format!("{name}.cnf")) == read("cnf"), "{name}.cnf is out of date");
    }
}

#[test]
fn the_results_pass_and_their_table_is_current() {
    let sandbox = Sandbox::with(&["results"]);
    let table = sandbox.run("verify results --table").exits(0).stdout;
    assert!(sandbox.read("results/table.md").ends_with(&table), "run results/reproduce tables");
    let designs = sandbox.run("verify results/design --table").exits(0).stdout;
    assert_eq!(sandbox.read("results/design/table.md"), designs);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
        Some(heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-"))
    };
    let pages = ["docs", "encodings"].into_iter().flat_map(|folder| entries(&in_project(folder)));
    let pages = pages.chain(["README.md", "proof/README.md"].map(in_project));
    let mut links = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in targets.filter(|link| !link.starts_with("http") && !link.contains(char::is_whitespace)) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().filter_map(anchor).any(|own| own == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links > 100, "{links}");
}
