//! Pictures are well-formed, show what they should, and keep users' text as text.

use crate::sandbox::{PUBLISHED_73, Sandbox};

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
        .collect()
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
    let shown = std::fs::read_to_string(crate::sandbox::in_project("docs/lollipop-81.svg")).unwrap();
    assert!(
        sandbox.run("draw results/people-8-boat-2 --view lollipop").stdout == shown,
        "docs/lollipop-81.svg is out of date"
    );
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
    assert!(answer.contains(&"FG".into()) && !sheet.contains(&"FG".into()));
    assert!(sheet.contains(&"7".into()) && !sheet.contains(&"8".into()));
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
