"""An Inspect task that generates fresh puzzles, asks a model, and grades its answers.

inspect eval inspect_task.py --model mockllm/model -T count=20
"""

import tripbound
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import TaskState, generate

# Each answer is exactly one of right, wrong and unread, so their shares add up to 1. The best are among the right.
SHARES = {
    "right": {"best", "legal", "no-crossing"},
    "wrong": {"illegal", "short", "gave-up"},
    "unread": {"unread"},
    "best": {"best", "no-crossing"},
}


@scorer(metrics={share: [mean()] for share in SHARES})
def plan_checker() -> Scorer:
    """Carries out the plan. An answer that cannot be read for certain is counted apart, and not as wrong."""

    async def score(state: TaskState, target: Target) -> Score:
        checked = tripbound.check_plan(state.metadata["puzzle"], state.output.completion)
        return Score(
            value={share: int(checked.outcome in outcomes) for share, outcomes in SHARES.items()},
            explanation=str(checked),
            metadata=checked.to_dict(),
        )

    return score


@task
def river_crossing(count: int = 50, seed: int = 1, people: int = 6, min_trips: int = 11) -> Task:
    """A fifth of the puzzles have no crossing, and the model has to say so."""
    lines = tripbound.generate(count, seed=seed, people=people, min_trips=min_trips, unsolvable=0.2)
    samples = [Sample(input=line["question"], id=line["id"], metadata=line) for line in lines]
    return Task(dataset=samples, solver=generate(), scorer=plan_checker())
