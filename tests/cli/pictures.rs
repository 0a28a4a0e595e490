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
    for view in ["crossing", "states"] {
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
