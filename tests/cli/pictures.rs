//! Pictures are well-formed, show what they should, and keep users' text as text.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_73, Sandbox, entries, in_project};

/// The text in a picture, which must hold nothing but shapes and text.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let name = element.tag_name().name();
        assert!(
            ["svg", "title", "g", "rect", "line", "circle", "polygon", "path", "text"].contains(&name),
            "{name}"
        );
        assert!(
            element
                .attributes()
                .all(|attribute| !attribute.name().starts_with("on") && attribute.name() != "href")
        );
    }
    document
        .descendants()
        .filter(roxmltree::Node::is_text)
        .map(|node| node.text().unwrap().to_owned())
        .filter(|text| text != "\n")
        .collect()
}

/// Each text, with where it stands.
fn placed(svg: &str) -> Vec<(String, (f64, f64))> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let place = |node: roxmltree::Node| {
        let [x, y] = ["x", "y"].map(|axis| node.attribute(axis).unwrap().parse().unwrap());
        (node.text().unwrap_or_default().to_owned(), (x, y))
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(place).collect()
}

#[test]
fn a_crossing_shows_every_trip() {
    let texts = texts(&Sandbox::new().run(&format!("draw {PUBLISHED_73}")).exits(0).stdout);
    assert!((1..=73).all(|trip| texts.contains(&trip.to_string())) && !texts.contains(&"74".into()));
}

#[test]
fn names_stay_text_in_pictures_and_in_dimacs() {
    let (sandbox, name) = (Sandbox::new(), "<script>&\"x\"</svg>");
    sandbox.write("p.toml", format!("title = \"a\\u0001\\n1 0\\n]]><b>\"\npeople = ['{name}', '李', 'Zoë']"));
    for view in ["crossing", "states", "lollipop", "worksheet", "answer"] {
        sandbox.answer(&format!("draw p.toml --view {view} --out p.svg --force"));
        assert!(texts(&sandbox.read("p.svg")).iter().any(|text| text.contains(name)));
    }
    let dimacs = sandbox.run("export --puzzle p.toml --trips 3").exits(0).says(name).stdout;
    assert!(dimacs.lines().take_while(|line| !line.starts_with("p cnf")).all(|line| line.starts_with("c ")));
}

#[test]
fn an_instance_with_no_crossing_and_games_of_any_size_are_drawn() {
    let sandbox = Sandbox::new();
    for (arguments, caption) in [
        ("draw 80 --out p.svg", "o crossing"),
        ("draw 7f --view states --out p.svg", "o crossing"),
        ("beans --piles '2 3' --draw p.svg", "8 moves"),
        ("beans --piles 0 --draw p.svg", "0 moves"),
        ("beans --euler 1500 --draw p.svg", "150320021261690835 moves"),
    ] {
        sandbox.answer(&format!("{arguments} --force"));
        let svg = sandbox.read("p.svg");
        assert!(texts(&svg).iter().any(|text| text.contains(caption)) && !svg.contains("NaN"), "{svg}");
    }
}

/// The width and the height of a picture, in its own units.
fn size(svg: &str) -> (f64, f64) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let numbers: Vec<f64> = document
        .root_element()
        .attribute("viewBox")
        .unwrap()
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect();
    (numbers[2], numbers[3])
}

#[test]
fn a_lollipop_has_every_trip_once_and_81_fit_on_a_page() {
    let sandbox = Sandbox::with(&["results", "puzzles"]);
    for (instance, trips) in [
        ("results/people-8-boat-2", 81),
        ("puzzles/wolf-goat-cabbage.toml", 7),
        ("puzzles/nine-missionaries.toml", 15),
        ("00 --boat 4", 1),
    ] {
        let svg = sandbox.run(&format!("draw {instance} --view lollipop")).exits(0).stdout;
        let texts = texts(&svg);
        let mut numbers: Vec<u32> =
            texts.iter().flat_map(|text| text.split(", ")).filter_map(|number| number.parse().ok()).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, Vec::from_iter(1..=trips), "{instance}");
        assert!(size(&svg).0 < 1100.0 && size(&svg).1 < 800.0, "{:?}", size(&svg));
    }
    let shown = std::fs::read_to_string(in_project("docs/lollipop-81.svg")).unwrap();
    assert!(
        sandbox.run("draw results/people-8-boat-2 --view lollipop").stdout == shown,
        "docs/lollipop-81.svg is out of date"
    );
    let start = placed(&shown).into_iter().find(|(text, _)| text == "ABCDEFGH").unwrap().1;
    let boxes = placed(&shown)
        .into_iter()
        .filter(|(text, _)| text.len() > 2 && text.bytes().all(|c| c.is_ascii_uppercase()));
    assert!(boxes.into_iter().all(|(_, (x, y))| x >= start.0 && y >= start.1), "it starts at the top left");
    sandbox.run("draw 80 --view lollipop").exits(2).says("no crossing");
    for (puzzle, key) in [
        ("island", "`island`"),
        ("bridge-and-torch", "`times`"),
        ("two-boys", "`start`"),
        ("soldiers", "`goal`"),
    ] {
        sandbox.run(&format!("draw puzzles/{puzzle}.toml --view lollipop")).exits(2).says(key);
    }
}

#[test]
fn a_worksheet_has_the_rules_and_its_answer_is_apart() {
    let sandbox = Sandbox::with(&["results", "puzzles"]);
    let worksheet = "draw puzzles/wolf-goat-cabbage.toml --view worksheet --out w.svg";
    sandbox.answer(worksheet);
    let [sheet, answer] = ["w.svg", "w-answer.svg"].map(|name| texts(&sandbox.read(name)));
    assert!(sheet.join(" ").contains("3. The Wolf may not be on a bank with the Goat, unless"));
    assert!(answer.contains(&"Farmer, Goat".into()) && !sheet.contains(&"Farmer, Goat".into()));
    for wanted in ["Name", "11", "Tokens to cut out", "🐐"] {
        assert!(sheet.contains(&wanted.into()), "{wanted}");
    }
    assert_eq!(
        sandbox.run("draw puzzles/wolf-goat-cabbage.toml --view answer").stdout,
        sandbox.read("w-answer.svg")
    );
    std::fs::remove_file(sandbox.path("w.svg")).unwrap();
    sandbox.run_sparing(".", worksheet).exits(2).says("w-answer.svg exists");
    for instance in [
        "results/people-8-boat-2",
        "puzzles/island.toml",
        "puzzles/bridge-and-torch.toml",
        "puzzles/two-boys.toml",
    ] {
        sandbox
            .run(&format!("draw {instance} --view worksheet"))
            .exits(0)
            .says(r#"width="210mm" height="297mm""#);
    }
    sandbox.run("draw puzzles/soldiers.toml --view worksheet").exits(2).says("one page");
    sandbox.run("draw 80 --view worksheet").exits(2).says("no crossing");
}

#[test]
fn people_with_a_torch_walk_over_a_bridge_and_sit_in_no_hull() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let wooden = |puzzle: &str| {
        let svg = sandbox.run(&format!("draw puzzles/{puzzle}.toml")).exits(0).stdout;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let shapes = document.descendants().filter(|node| node.attribute("fill") == Some("#8b5e34"));
        shapes.map(|node| node.tag_name().name().to_owned()).collect_vec()
    };
    // There is a row for each trip, one for the start and one for the end.
    assert_eq!(wooden("bridge-and-torch"), ["rect"; 5 + 2]);
    assert_eq!(wooden("wolf-goat-cabbage"), ["polygon"; 7 + 2]);
}

#[test]
fn the_states_of_eight_people_fit_on_a_screen() {
    let sandbox = Sandbox::with(&["results"]);
    for instance in ["results/people-8-boat-2", PUBLISHED_73, "0 --people 8"] {
        let (width, height) = size(&sandbox.run(&format!("draw {instance} --view states")).exits(0).stdout);
        assert!(width < 2000.0 && height < 1500.0, "{instance}: {width} by {height}");
    }
}

#[test]
fn a_large_game_shows_its_own_piles_and_its_hole() {
    let sandbox = Sandbox::new();
    sandbox.answer("beans --euler 1500 --draw p.svg");
    let texts = texts(&sandbox.read("p.svg"));
    assert!(["bowl 1,499", "empty: -537,261"].iter().all(|&text| texts.contains(&text.into())), "{texts:?}");
}

#[test]
fn no_svg_is_written_under_the_name_of_another_format() {
    let sandbox = Sandbox::new();
    for command in ["draw 2d7adbe9 --out", "draw 2d7adbe9 --view worksheet --out", "beans --piles 5 --draw"] {
        for (name, advice) in [
            ("x.png", "-f png -o x.png x.svg"),
            ("X.PDF", "-f pdf -o X.PDF X.svg"),
            ("'a b.jpeg'", "-o 'a b.png' 'a b.svg'"),
        ] {
            sandbox.run_sparing(".", &format!("{command} {name}")).exits(2).says("rsvg-convert").says(advice);
        }
    }
}

#[test]
fn a_sheet_can_keep_the_best_to_itself() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let sheet =
        |arguments: &str| texts(&sandbox.run(&format!("draw {arguments} --view worksheet")).exits(0).stdout);
    let [told, hidden] =
        ["", "--hide-best"].map(|flag| sheet(&format!("puzzles/bridge-and-torch.toml {flag}")));
    assert!(told.join(" ").contains("5 trips and 15 minutes") && told.contains(&"time so far".into()));
    assert!(!told.join(" ").contains("boat"));
    assert!(!hidden.join(" ").contains("5 trips") && !hidden.join(" ").contains("15 minutes"));
    // Neither do the rows tell, nor whether there is a crossing.
    for sheet in [hidden, sheet("puzzles/missionaries.toml --hide-best"), sheet("80 --hide-best")] {
        assert!(sheet.contains(&"20".into()) && !sheet.contains(&"21".into()));
    }
    sandbox.run("draw 2d7adbe9 --hide-best").exits(2).says("--view worksheet");
}

#[test]
fn an_answer_is_in_names_where_they_fit_and_else_in_labels() {
    let sandbox = Sandbox::new();
    let answer = |people: &str| {
        sandbox.write("p.toml", format!("people = [{people}]"));
        texts(&sandbox.run("draw p.toml --view answer").exits(0).stdout)
    };
    let short = answer("'Captain', 'Cook', 'Cabin boy', 'Parrot', 'Cat', 'Treasure'");
    assert!(short.contains(&"Captain, Cook, Cabin boy, Parrot, Cat, Treasure".into()));
    let long = answer(
        "'Captain of the good ship Marigold', 'Cook who came aboard at Whitby', 'Parrot that knows far too much', \
         'Treasure of the seven bishops', 'Mate'",
    );
    assert!(long.iter().any(|text| text.ends_with("P, T, M")), "{long:?}");
}

#[test]
fn a_group_shares_a_colour() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.toml",
        "people = ['Ann', 'Bob', 'Cy', 'Di', 'Ed']\n[groups]\nx = ['Ann', 'Cy']\ny = ['Bob', 'Di']",
    );
    let svg = sandbox.run("draw p.toml").exits(0).stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let [a, b, c, d, e] = ["A", "B", "C", "D", "E"].map(|label| {
        let text = document.descendants().find(|node| node.text() == Some(label)).unwrap();
        text.prev_sibling_element().unwrap().attribute("fill").unwrap()
    });
    assert!(a == c && b == d && a != b && e != a && e != b);
}

/// The arguments that name every shipped puzzle, and the instance of 81 trips.
fn shipped() -> Vec<String> {
    let files = entries(&in_project("puzzles")).into_iter().filter(|file| file.is_file());
    let names = files.map(|file| format!("puzzles/{}", file.file_name().unwrap().to_string_lossy()));
    names.filter(|name| name.ends_with(".toml")).sorted().chain(["results/people-8-boat-2".into()]).collect()
}

#[test]
fn every_shipped_puzzle_makes_a_small_page_and_the_manual_has_them_all() {
    let sandbox = Sandbox::with(&["puzzles", "results"]);
    for puzzle in shipped() {
        let page = sandbox.run(&format!("draw {puzzle} --view play")).exits(0).stdout;
        assert!(page.len() < 200_000, "{puzzle}: {} bytes", page.len());
    }
    let run = sandbox.answer(&format!("draw {} --view play --out play.html", shipped().join(" ")));
    let levels = run.get("levels").as_array().unwrap().clone();
    assert_eq!(levels.len(), shipped().len());
    assert!(levels.iter().map(|level| level["difficulty"].as_f64().unwrap()).is_sorted());
    for (kept, written) in [
        ("docs/play.html", sandbox.read("play.html")),
        ("docs/wolf-goat-cabbage.svg", sandbox.run("draw puzzles/wolf-goat-cabbage.toml").stdout),
    ] {
        assert!(std::fs::read_to_string(in_project(kept)).unwrap() == written, "{kept} is out of date");
    }
}

#[test]
fn json_lines_become_levels_and_a_certificate_on_one_line_does_not() {
    let sandbox = Sandbox::new();
    let lines = "{\"puzzle\": \"80\"}\r\n\r\n{\"puzzle\": \"2d7adbe9\"}\r\n{\"puzzle\": {\"people\": 2}}\r\n";
    sandbox.write("levels.jsonl", lines);
    let from_file = sandbox.answer("draw levels.jsonl --view play --out a.html").get("levels");
    let trips = from_file.as_array().unwrap().iter().map(|level| level["trips"].as_u64()).collect_vec();
    assert_eq!(trips, [Some(1), Some(19), None]);
    assert!(sandbox.pipe(lines, "draw - --view play").exits(0).stdout == sandbox.read("a.html"));
    assert!(!sandbox.read("a.html").contains("It can be done"));
    sandbox.run("draw levels.jsonl").exits(2).says("--view play");
    sandbox.pipe("{\"puzzle\": \"80\"}\n{\"puzzle\": 7}", "draw - --view play").exits(2).says("line 2");
    sandbox.pipe("", "draw - --view play").exits(2).says("empty");

    sandbox.write("p.toml", "people = ['Ann', 'Bob', 'Cy', 'Di', 'Ed']");
    let trips = sandbox.answer("solve --puzzle p.toml --out harder.json").get("trips");
    let stored: Value = serde_json::from_str(&sandbox.read("harder.json")).unwrap();
    sandbox.write("harder.json", stored.to_string());
    sandbox.answer("draw harder.json --view play --out b.html").has(json!({"trips": trips}));
}

#[test]
fn a_page_past_a_limit_or_under_a_wrong_name_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("many.jsonl", "{\"puzzle\": \"80\"}\n".repeat(2001));
    for (puzzle, limit) in [
        ("people = 51", "limit of 50"),
        ("people = { Ant = 400, Bee = 400 }", "100000 reachable states"),
        ("people = { Ant = 30000 }\nboat = 30000", "20000 different crews"),
    ] {
        sandbox.write("p.toml", puzzle);
        sandbox.run_sparing(".", "draw p.toml --view play --out p.html").exits(2).says(limit).says("p.toml");
    }
    sandbox.run("draw many.jsonl --view play").exits(2).says("limit of 2000");
    sandbox.run_sparing(".", "draw 80 --view play --out p.svg").exits(2).says(".html");
}

#[test]
fn an_answer_page_is_read_back_as_a_best_plan() {
    let sandbox = Sandbox::with(&["puzzles", "results"]);
    sandbox.write(
        "long.toml",
        "people = ['Captain of the good ship Marigold', 'Cook who came aboard at Whitby', 'Cat of nine lives or so', \
         'Treasure of the seven bishops', 'Apprentice']",
    );
    for puzzle in
        shipped().into_iter().filter(|puzzle| !puzzle.contains("soldiers")).chain(["long.toml".into()])
    {
        let svg = sandbox.run(&format!("draw {puzzle} --view answer")).exits(0).stdout;
        let lines = placed(&svg).into_iter().into_group_map_by(|(_, (_, y))| *y as i64);
        let lines = lines.into_iter().sorted_by_key(|(y, _)| *y);
        let text = lines.map(|(_, texts)| texts.into_iter().map(|(text, _)| text).join("   ")).join("\n");
        sandbox.write("plan.txt", text);
        sandbox.answer(&format!("check-plan {puzzle} plan.txt")).has(json!({"optimal": true}));
    }
}
