//! `verify` on river certificates: each kind of damage, and its reason.

use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_19, Sandbox};

fn certified() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.answer(&format!("score {PUBLISHED_19} --out good.json"));
    sandbox
}

#[test]
fn a_certificate_passes_and_its_stored_flags_count_for_nothing() {
    let sandbox = certified();
    sandbox.alter("good.json", "boastful.json", |stored| {
        (stored["optimal"], stored["upper_bound"]) = (json!(true), json!(19));
    });
    let expected =
        json!({"trips": 19, "hex": PUBLISHED_19, "optimal": false, "upper_bound": null, "rechecked": false});
    sandbox.answer("verify boastful.json").has(expected);
}

#[test]
fn each_kind_of_damage_is_rejected_for_its_reason() {
    let sandbox = certified();
    fn list<'a>(stored: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
        stored[key].as_array_mut().unwrap()
    }
    let pad = |stored: &mut Value| {
        let first = stored["plan"][0].clone();
        list(stored, "plan").splice(0..0, [first.clone(), first]);
        stored["trips"] = json!(21);
    };
    type Damage = fn(&mut Value);
    let cases: [(Damage, &str); 14] = [
        (|stored| stored["trips"] = json!(21), "it claims 21 trips, but its plan has 19"),
        (pad, "by its own distances the shortest crossing takes 19 trips"),
        (|stored| stored["trips"] = Value::Null, "claims that no crossing exists, but has a plan"),
        (|stored| stored["plan"][0] = json!(7), "trip 1 is illegal: the boat does not take {A, B, C}"),
        (|stored| stored["plan"][0] = json!(0), "trip 1 is illegal: the boat does not take {nobody}"),
        (|stored| stored["plan"][1] = json!(63), "trip 2 is illegal: its crew is not all on the boat's bank"),
        (|stored| stored["plan"][18] = stored["plan"][17].clone(), "does not bring everyone across"),
        (|stored| stored["distances"][9][2] = json!(40), "false distance"),
        (|stored| stored["distances"][9][2] = json!(0), "false distance"),
        (|stored| stored["distances"][0][2] = json!(1), "the start is not listed as 0"),
        (|stored| drop(list(stored, "distances").remove(9)), "is reachable, but has no distance listed"),
        (|stored| list(stored, "distances").push(json!([0, "near", 0])), "listed twice"),
        (|stored| list(stored, "distances").push(json!([64, "near", 2])), "people who do not exist"),
        (|stored| stored["hex"] = json!("d7adbe9"), "not the length for 6 people"),
    ];
    for (damage, reason) in cases {
        sandbox.alter("good.json", "bad.json", damage);
        sandbox.run("verify bad.json --json").exits(1).has(json!({"status": "rejected"})).says(reason);
    }
    sandbox.write("cut.json", &sandbox.read("good.json")[..300]);
    sandbox.run("verify cut.json").exits(1).says("cut off");
    sandbox.run("verify good.json cut.json").exits(1).says("1 of 2");
}

#[test]
fn flipping_any_bit_of_a_reachable_split_is_rejected() {
    let (sandbox, hex) = (certified(), u32::from_str_radix(PUBLISHED_19, 16).unwrap());
    for bit in 0..32 {
        sandbox.alter("good.json", "bad.json", |stored| {
            stored["hex"] = json!(format!("{:08x}", hex ^ 1 << bit))
        });
        let reason =
            if hex >> bit & 1 == 0 { "forbidden split" } else { "is reachable, but has no distance" };
        sandbox.run("verify bad.json").exits(1).says(reason);
    }
}

#[test]
fn a_newer_format_is_refused_and_not_called_false() {
    let sandbox = certified();
    sandbox.replace("good.json", "tripbound-river/1", "tripbound-river/2");
    sandbox.run("verify good.json").exits(2).says("unknown format \"tripbound-river/2\"");
}
