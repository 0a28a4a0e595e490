//! A little English grammar: lists, plurals and capitals.

/// Nouns whose plural is not made by a rule of [`plural`].
const IRREGULAR: &[(&str, &str)] = &[
    ("person", "people"),
    ("child", "children"),
    ("goose", "geese"),
    ("mouse", "mice"),
    ("ox", "oxen"),
    ("hero", "heroes"),
    ("potato", "potatoes"),
    ("tomato", "tomatoes"),
    ("thief", "thieves"),
    ("loaf", "loaves"),
    ("leaf", "leaves"),
    ("dwarf", "dwarves"),
    ("wife", "wives"),
    ("knife", "knives"),
    ("sheep", "sheep"),
    ("deer", "deer"),
    ("fish", "fish"),
    ("cattle", "cattle"),
    ("human", "humans"),
    ("german", "germans"),
    ("roman", "romans"),
    ("shaman", "shamans"),
];

/// The first ending that a noun has, and what it becomes. A noun with none of them takes "s".
const ENDINGS: &[(&str, &str)] = &[
    ("ss", "sses"),
    ("us", "uses"),
    ("s", "s"),
    ("men", "men"),
    ("man", "men"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("lf", "lves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("uy", "uys"),
    ("y", "ies"),
];

/// "Missionaries" for "Missionary" or "Missionaries". `None` if the name is no English noun, such as "M" or "Type 2".
pub(crate) fn plural(name: &str) -> Option<String> {
    if let Some((head, rest)) = name.split_once(" of ") {
        return Some(format!("{} of {rest}", plural(head)?));
    }
    let noun = name.rsplit([' ', '-']).next()?;
    if noun.len() < 2 || !noun.ends_with(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    let irregular =
        IRREGULAR.iter().find(|(one, many)| [one, many].iter().any(|form| noun.eq_ignore_ascii_case(form)));
    if let Some((_, many)) = irregular {
        // The first letter is the same in both, and keeps its case.
        return Some(format!("{}{}", &name[..=name.len() - noun.len()], &many[1..]));
    }
    let by_ending = ENDINGS.iter().find_map(|(old, new)| Some(format!("{}{new}", name.strip_suffix(old)?)));
    Some(by_ending.unwrap_or_else(|| format!("{name}s")))
}

/// "A", "A or B", "A, B or C", where `conjunction` is "or".
pub(super) fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items);
    match items.pop() {
        None => "nobody".into(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {conjunction} {last}", items.join(", ")),
    }
}

/// `clause` with a full stop, and with a capital if it opens with "the". A name keeps its case,
/// since `a` and `A` can be two people.
pub(super) fn sentence(clause: &str) -> String {
    match clause.strip_prefix("the ") {
        Some(rest) => format!("The {rest}."),
        None => format!("{clause}."),
    }
}

/// "the raft" for "raft" or "the raft". A word with a capital is a proper name, and stands alone.
pub(super) fn definite(noun: &str) -> String {
    match noun.starts_with("the ") || !noun.starts_with(char::is_lowercase) {
        true => noun.into(),
        false => format!("the {noun}"),
    }
}

/// "a raft" or "an ark". A word with "the", or with a capital, stays as it is.
pub(super) fn indefinite(noun: &str) -> String {
    if definite(noun) == noun {
        return noun.into();
    }
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// "on" for a place that one stands on, and "at" for any other.
pub(super) fn preposition(place: &str) -> &'static str {
    const SURFACES: [&str; 10] =
        ["bank", "side", "shore", "island", "isle", "rock", "beach", "floor", "mainland", "sandbar"];
    let place = place.to_lowercase();
    if SURFACES.iter().any(|surface| place.ends_with(surface)) { "on" } else { "at" }
}

/// "2 minutes", "1 minute", "1 unit of time" or "1 lbs": after 1, a word of more than three letters loses its "s".
pub(super) fn measure(amount: impl ToString, unit: &str) -> String {
    let amount = amount.to_string();
    let (noun, rest) = unit.split_at(unit.find(" of ").unwrap_or(unit.len()));
    match noun.strip_suffix('s') {
        Some(singular) if amount == "1" && singular.len() >= 3 => format!("1 {singular}{rest}"),
        _ => format!("{amount} {unit}"),
    }
}
