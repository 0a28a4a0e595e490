"""Each function gives what its command gives."""

import json
import pickle
from pathlib import Path

import pytest
import tripbound
from conftest import PROJECT, WOLF, command, command_json
from pysat.solvers import Solver

LIONS = {
    "people": {"Keeper": 3, "Lion": 3},
    "rule": [{"group": "Lion", "must_not_outnumber": "Keeper", "where": "both"}],
}


def without_clocks(result):
    return {key: value for key, value in result.items() if key != "rungs"}


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: tripbound.score(WOLF, explain=True), ["score", WOLF, "--explain"]),
        (lambda: tripbound.score("2d7adbe9", boat=3), ["score", "2d7adbe9", "--boat", 3]),
        (
            lambda: tripbound.check_plan(WOLF, [["Farmer", "Wolf"]]),
            ["check-plan", WOLF, '[["Farmer", "Wolf"]]'],
        ),
        (lambda: tripbound.table(people=9), ["table", "--people", 9]),
        (lambda: tripbound.beans([2, 3], method="sat"), ["beans", "--piles", "2 3", "--method", "sat"]),
        (lambda: tripbound.beans({0: 10, 5: 10}), ["beans", "--piles", "{0: 10, 5: 10}"]),
        (lambda: tripbound.beans(euler=1500), ["beans", "--euler", 1500]),
        (
            lambda: tripbound.verify(PROJECT / "tests/formats/sat-1"),
            ["verify", PROJECT / "tests/formats/sat-1"],
        ),
        (
            lambda: tripbound.solve(people=7, work=20000, seed=3, out="s.json", force=True),
            ["solve", "--people", 7, "--work", 20000, "--seed", 3, "--out", "s.json", "--force"],
        ),
        (
            lambda: tripbound.prove(people=5, method="enumerate", out="p", force=True),
            ["prove", "--people", 5, "--method", "enumerate", "--out", "p", "--force"],
        ),
        (
            lambda: tripbound.design(people=4, rules=2, choose_rowers=True),
            ["design", "--people", 4, "--rules", 2, "--choose-rowers"],
        ),
    ],
)
def test_a_result_has_the_json_of_its_command(call, arguments):
    result, expected = call(), command_json(*arguments)
    assert without_clocks(result.to_dict()) == without_clocks(expected)
    assert all(getattr(result, key) == value for key, value in without_clocks(expected).items())
    assert command(*arguments).stdout.startswith(result.verdict)


def test_a_puzzle_is_a_path_a_dict_or_hex():
    for puzzle, trips in [
        (WOLF, 7),
        (str(WOLF), 7),
        (LIONS, 11),
        ("2d7adbe9", 19),
        (tripbound.Puzzle(LIONS), 11),
    ]:
        assert tripbound.score(puzzle).trips == trips
        assert tripbound.score(tripbound.Puzzle(puzzle).to_dict()).trips == trips
    assert tripbound.score(tripbound.Puzzle(LIONS), boat=3).trips == 5
    with pytest.raises(TypeError, match="not int"):
        tripbound.score(0x2D7ADBE9)


def test_a_result_is_an_ordinary_value():
    result = tripbound.score(WOLF)
    assert str(result) == command("score", WOLF).stdout.rstrip()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
    assert "plans" in dir(result)
    with pytest.raises(AttributeError, match="its keys are"):
        _ = result.tirps


def test_bad_input_raises_with_the_commands_message():
    Path("typo.toml").write_text('people = ["Ann", "Bob"]\nrowers = ["Anne"]\n')
    tripbound.score(WOLF, out="wolf.json")
    Path("false.json").write_text(Path("wolf.json").read_text().replace('"trips": 7', '"trips": 9'))
    for kind, call, arguments, key in [
        (tripbound.InputError, lambda: tripbound.score("typo.toml"), ["score", "typo.toml"], "error"),
        (tripbound.LimitError, lambda: tripbound.solve(people=17), ["solve", "--people", 17], "error"),
        (tripbound.FileError, lambda: tripbound.verify("gone.json"), ["verify", "gone.json"], "error"),
        (tripbound.RejectedError, lambda: tripbound.verify("false.json"), ["verify", "false.json"], "reason"),
        (
            tripbound.UndecidedError,
            lambda: tripbound.verify("wolf.json", time=0),
            ["verify", "wolf.json", "--time", 0],
            "reason",
        ),
    ]:
        with pytest.raises(kind) as raised:
            call()
        assert str(raised.value) == command_json(*arguments)[key]
    with pytest.raises(tripbound.InputError, match="give `force` to overwrite"):
        tripbound.score(WOLF, out="wolf.json")


def test_a_doubtful_puzzle_warns():
    with pytest.warns(UserWarning, match="`load` is given without `boat`"):
        tripbound.score({"people": 4, "load": 9, "weights": {"A, B, C, D": 1}})


def test_an_unread_plan_is_an_outcome():
    assert tripbound.check_plan(WOLF, "I would rather swim.").outcome == "unread"
    assert tripbound.check_plan(WOLF, [["Farmer", "Duck"]]).unknown == ["Duck"]
    assert tripbound.check_plan(WOLF, PROJECT / "puzzles/plans/wolf-goat-cabbage.txt").outcome == "best"


def test_generate_gives_the_commands_lines():
    lines = tripbound.generate(8, seed=5, people=6, min_trips=11, unsolvable=0.25)
    printed = command(
        "generate", "--count", 8, "--seed", 5, "--people", 6, "--min-trips", 11, "--unsolvable", 0.25
    )
    assert lines == [json.loads(line) for line in printed.stdout.splitlines()]
    for line in lines:
        outcome = tripbound.check_plan(line["puzzle"], line["plan"] or "<answer>no solution</answer>").outcome
        assert outcome == ("best" if line["trips"] else "no-crossing")
        assert tripbound.Puzzle(line["puzzle"]).question == line["question"]


def test_generate_warns_if_there_are_too_few():
    with pytest.warns(tripbound.TooFewPuzzlesWarning):
        assert 0 < len(tripbound.generate(1000, people=4, min_trips=7, time=20)) < 1000


def test_a_formula_goes_through_pysat_and_back():
    with Solver(bootstrap_with=tripbound.formula(11, people=5).clauses) as solver:
        assert not solver.solve()
    formula = tripbound.formula(9, people=5)
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        model = solver.get_model()
    assert formula.witness(model, out="nine.json").trips == tripbound.verify("nine.json").trips == 9
    with pytest.raises(tripbound.RejectedError):
        formula.witness([-abs(literal) for literal in model])
    with pytest.raises(tripbound.Error):
        formula.witness([formula.variables + 1])


def test_a_formula_has_the_clauses_that_export_writes():
    lines = command("export", "--people", 4, "--trips", 5, "--encoding", "plain").stdout.splitlines()
    written = [[int(word) for word in line.split()[:-1]] for line in lines if line[0] not in "cp"]
    assert tripbound.formula(5, people=4, encoding="plain").clauses == written


@pytest.mark.parametrize("name", ["wolf-goat-cabbage", "missionaries", "island", "soldiers"])
def test_a_search_of_the_edge_list_finds_the_fewest_trips(name):
    puzzle = PROJECT / f"puzzles/{name}.toml"
    graph = tripbound.graph(puzzle)
    reached, trips = {0}, 0
    while not any(graph.states[state]["goal"] for state in reached):
        reached |= {end for *ends, _ in graph.edges if reached & set(ends) for end in ends}
        trips += 1
    assert trips == tripbound.score(puzzle).trips
    for first, second, trip in graph.edges:
        before, after = graph.states[first], graph.states[second]
        assert sorted(before[after["boat"]] + trip["crew"]) == sorted(after[after["boat"]])


def test_a_puzzle_draws_itself():
    assert tripbound.Puzzle(WOLF)._repr_svg_() == command("draw", WOLF).stdout
    assert tripbound.Puzzle(LIONS).draw("play").startswith("<!doctype html>")
    assert tripbound.Puzzle({"people": {"Ant": 5000}})._repr_svg_() is None
