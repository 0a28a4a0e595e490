"""The examples run, and so does the manual's page."""

import doctest
import json
import runpy
import shutil

import inspect_ai
import nbclient
import nbformat
import tripbound
from conftest import PROJECT
from inspect_ai.model import ModelOutput, ModelUsage, get_model

EXAMPLES = PROJECT / "python/examples"


def test_the_notebook_ends_with_a_picture():
    notebook = nbformat.read(EXAMPLES / "formula_to_picture.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(output.get("text", "").startswith("19 trips for 6 people") for output in outputs)
    assert "19 trips" in outputs[-1]["data"]["image/svg+xml"]


def test_the_inspect_task_counts_unread_answers_apart():
    task = runpy.run_path(EXAMPLES / "inspect_task.py")["river_crossing"](count=10)
    answers = {}
    for number, sample in enumerate(task.dataset):
        plan = sample.metadata["plan"]
        right = json.dumps(plan) if plan else "no solution"
        wrong = "no solution" if plan else json.dumps([sample.metadata["puzzle"]["people"]])
        text = f"Let me think.\n<answer>{right if number < 5 else wrong}</answer>"
        answers[sample.input] = text if number < 8 else "It depends on the weather."

    def answer(messages, *_):
        output = ModelOutput.from_content("mockllm/model", answers[messages[-1].text])
        output.usage = ModelUsage()
        return output

    [log] = inspect_ai.eval(task, model=get_model("mockllm/model", custom_outputs=answer), display="none")
    assert log.status == "success"
    shares = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert shares == {"right": 0.5, "wrong": 0.3, "unread": 0.2, "best": 0.5}


def test_the_manuals_page_runs_as_shown():
    shutil.copytree(PROJECT / "puzzles", "puzzles")
    page = (PROJECT / "docs/python.md").read_text().replace("```\n", "\n")
    test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 10) == (0, True)
    assert doctest.testmod(tripbound) == (0, 2)
