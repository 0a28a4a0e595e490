//! The sentence for every form of rule and every key, and the rule that each illegal trip is said to break.

use itertools::{Itertools, iproduct};

use super::english::plural;
use crate::rules::scenario::rule::Rules;
use crate::rules::scenario::{Company, Place, Scenario};

fn puzzle(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

const CAST: &str = "people = { Ann = 1, Bob = 1, Cyd = 1, Dog = 1, Wolf = 3, Missionary = 4 }
    groups = { twins = ['Ann', 'Bob'] }
    words = { the = ['Dog'] }";

#[test]
fn each_form_of_rule_is_a_sentence() {
    for (rule, sentence) in [
        (
            "together = ['Ann', 'Dog'], unless = ['Cyd']",
            "Ann may not be on a bank with the Dog, unless Cyd is there.",
        ),
        (
            "together = ['Dog', 'Wolf'], where = 'boat'",
            "The Dog may not be in the boat with any of the Wolves.",
        ),
        (
            "together = ['twins', 'Wolf'], unless = ['Cyd', 'Missionary'], where = 'both'",
            "None of the twins may be on a bank or in the boat with any of the Wolves, unless Cyd or any of the \
             Missionaries is there.",
        ),
        (
            "together = [['Ann', 'Cyd']], unless = 'Bob'",
            "Neither Ann nor Cyd may be on a bank, unless Bob is there.",
        ),
        ("together = ['Ann', 'Cyd', 'Dog']", "Ann, Cyd and the Dog may not all be together on a bank."),
        (
            "together = ['Dog', 'Wolf', ['Ann', 'Cyd']]",
            "These may not all be together on a bank: the Dog; Ann or Cyd; any of the Wolves.",
        ),
        (
            "group = 'Wolf', must_not_outnumber = 'Missionary'",
            "Wherever Missionaries and Wolves meet on a bank, the Wolves may not outnumber the Missionaries.",
        ),
        (
            "group = 'Wolf', must_not_outnumber = 'Missionary', margin = 1, unless = 'Dog'",
            "Wherever Missionaries and Wolves meet on a bank, there must be more Missionaries than Wolves, unless \
             the Dog is there.",
        ),
        (
            "group = ['Dog', 'Wolf'], must_not_outnumber = 'Missionary', margin = 2",
            "Count the Dog and the Wolves as one team, and the Missionaries as a second. Wherever the teams meet \
             on a bank, there must be at least 2 more of the second than of the first.",
        ),
        ("exactly = ['Dog'], where = 'boat'", "The Dog may not be alone in the boat."),
        ("exactly = ['Ann', 'Dog']", "Ann and the Dog may not be alone together on a bank."),
        (
            "exactly = { Wolf = 2, Missionary = 1 }",
            "There may never be exactly 2 Wolves and 1 Missionary, and nobody else, on a bank.",
        ),
        ("exactly = []", "Neither bank may ever be empty."),
        (
            "exactly = ['Ann'], name = 'Nerves', text = \" Ann  hates\\nsolitude. \"",
            "Nerves: Ann hates solitude.",
        ),
    ] {
        assert_eq!(puzzle(&format!("{CAST}\nrule = [{{ {rule} }}]")).wording().rules()[1], sentence);
    }
}

#[test]
fn the_seats_the_island_the_rowers_and_the_load_are_numbered_first() {
    let keys = "boat = 3\nisland = 'compulsory'\nrowers = ['Cyd', 'Missionary']\nload = 150
        weights = { twins = 30, Cyd = 80, Missionary = 80, Dog = 12.5, Wolf = 40 }
        rule = [{ exactly = ['Ann'], text = 'Own.' }]";
    assert_eq!(
        puzzle(&format!("{CAST}\n{keys}")).wording().rules(),
        [
            "The boat holds at most 3, and never crosses empty.",
            "Every trip must start or end on the island.",
            "Only Cyd and the Missionaries can row, so at least one of them must go on every trip.",
            "Those in the boat may weigh at most 150 in all. The Dog weighs 12.5, the twins weigh 30 each, the Wolves \
             weigh 40 each, and Cyd and the Missionaries weigh 80 each.",
            "Own."
        ]
    );
}

#[test]
fn the_setting_has_the_groups_the_start_and_the_goal() {
    let keys = "start = { far = ['Dog'] }\ngoal = { far = { Wolf = 3, Missionary = 2 }, near = ['Dog'], boat = 'near' }";
    assert_eq!(
        puzzle(&format!("{CAST}\n{keys}")).wording().setting(),
        [
            "The twins are Ann and Bob.",
            "The Dog starts on the far bank, and everyone else starts on the near bank, with the boat.",
            "The goal is to have all the Wolves and at least 2 Missionaries on the far bank, and the Dog on the near bank.",
            "The boat must end on the near bank.",
            "Anyone else may end anywhere."
        ]
    );
}

#[test]
fn a_puzzle_with_its_own_words_speaks_of_no_boat_bank_or_river() {
    let puzzle = puzzle(
        "people = ['Ann', 'Bob', 'Cyd']\nrowers = ['Ann', 'Bob']\nload = 9\nisland = 'compulsory'\nforbid = [['Cyd']]
        weights = { 'Ann, Bob, Cyd' = 1 }\ntimes = { Ann = 1, 'Bob, Cyd' = 2 }\ngoal = { boat = 'near' }
        rule = [{ together = ['Bob', 'Cyd'], where = 'both' }]
        [words]\nboat = 'the lamp'\nriver = 'gorge'\nnear = 'Dover'\nfar = 'village'\nisland = 'rock'
        time_unit = 'hours'\nweight_unit = 'kg'",
    );
    let question = puzzle.wording().question();
    for word in ["boat", "bank", "river", " row", "the the", "the Dover"] {
        assert!(!question.contains(word), "{word}: {question}");
    }
    for words in
        ["starts at Dover, with the lamp", "Ann takes 1 hour, and Bob and Cyd take 2 hours each", "9 kg"]
    {
        assert!(question.contains(words), "{words}: {question}");
    }
}

#[test]
fn plurals_are_english() {
    let pairs = "Lion:Lions,Lions:Lions,Child:Children,children:children,Wife:Wives,Fox:Foxes,Monkey:Monkeys,\
                 Spy:Spies,Woman:Women,Human:Humans,Sheep:Sheep,Walrus:Walruses,Sack of corn:Sacks of corn,\
                 Éclair:Éclairs,Old goose:Old geese";
    for (one, many) in pairs.split(',').map(|pair| pair.split_once(':').unwrap()) {
        assert_eq!(plural(one).as_deref(), Some(many));
    }
    assert_eq!(["M", "Type 2", "狼", "a"].map(plural), [None, None, None, None]);
}

/// A trip that is said to break the scenario's rule N must be illegal under that rule alone.
#[test]
fn every_breach_names_a_rule_that_is_broken() {
    let puzzle = puzzle(
        "people = ['A', 'B', 'C', 'D']\nisland = 'compulsory'\nrowers = ['A', 'B', 'C']\nload = 4\nforbid = [['B', 'D']]
        weights = { A = 1, B = 2, C = 3, D = 1 }\nrule = [{ together = ['C', 'D'], unless = 'A', text = 'Own.' }]",
    );
    let (wording, start) = (puzzle.wording(), puzzle.start());
    let crews = (0..4).map(|_| 0..=1).multi_cartesian_product().map(Company);
    let mut numbers = Vec::new();
    for (crew, to) in iproduct!(crews, Place::ALL) {
        let Some(breach) = wording.breach(&start, &crew, to) else { continue };
        let Some(number) = breach.rule else {
            assert_eq!(to, Place::Near);
            continue;
        };
        let sentence = &wording.rules()[number - 1];
        assert_eq!(
            format!("{}.", breach.reason),
            format!("{}, which breaks rule {number}: {sentence}", breach.cause)
        );
        match number {
            1 => assert!(!(1..=2).contains(&crew.len())),
            2 => assert_eq!(to, Place::Far),
            _ => {
                let rules = Rules::new(vec![puzzle.rules.all()[number - 3].clone()]);
                assert!(Scenario { rules, ..puzzle.clone() }.after(&start, &crew, to).is_err());
            }
        }
        numbers.push(number);
    }
    assert_eq!(numbers.into_iter().sorted().dedup().collect_vec(), [1, 2, 3, 4, 5, 6]);
}
