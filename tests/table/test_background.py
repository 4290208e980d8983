"""Background tasks are kept alive, and their failures are logged at once."""

import ast
import asyncio
import gc
import weakref
from pathlib import Path

import pytest

import lcr
from lcr.table import background


def logged(caplog):
    """Return the logged exceptions, and clear them so that they do not fail the test."""
    errors = [record.exc_info[1] for record in caplog.records]
    caplog.clear()
    return errors


async def fail(error):
    raise error


async def test_a_failure_is_logged_while_the_task_is_still_referenced(caplog):
    task = background.start(fail(error := ZeroDivisionError()))
    await asyncio.wait([task])
    assert "The background task fail failed" in caplog.text
    assert "raise error" in caplog.text  # from the traceback
    assert logged(caplog) == [error]


async def test_cancellations_and_expected_errors_are_left_to_the_caller(caplog):
    cancelled = background.start(asyncio.Event().wait())
    cancelled.cancel()
    with pytest.raises(KeyError):
        await background.start(fail(KeyError()), expected=LookupError)
    await asyncio.wait([cancelled])
    assert logged(caplog) == []


async def test_a_forgotten_task_is_kept_until_it_is_done():
    task = weakref.ref(background.start(asyncio.Event().wait()))
    await asyncio.sleep(0)
    gc.collect()
    task().cancel()
    await asyncio.wait([task()])
    gc.collect()
    assert task() is None


async def test_a_repeating_job_outlives_failures_and_waits_before_every_run(monkeypatch, caplog):
    first, again, later = OSError("same"), OSError("same"), OSError("same")
    outcomes, steps = [first, again, None, KeyError(), later, asyncio.CancelledError()], []

    async def job():
        steps.append("run")
        if error := outcomes.pop(0):
            raise error

    async def sleep(seconds):
        steps.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    await asyncio.wait([background.repeat(job, 5, expected=KeyError)])
    assert steps == [5, "run"] * 6
    assert logged(caplog) == [first, later]


def test_no_task_or_executor_job_is_started_in_a_way_that_ruff_cannot_see():
    """ruff bans `asyncio.create_task`, but not a loop's method or a discarded executor job."""
    found = []
    for file in Path(lcr.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.Attribute(ast.Name("asyncio"), "create_task"):
                    pass
                case (
                    ast.Attribute(attr="create_task")
                    | ast.Expr(ast.Call(ast.Attribute(attr="submit" | "run_in_executor")))
                    | ast.Lambda(body=ast.Call(ast.Attribute(attr="submit" | "run_in_executor")))
                ):
                    found.append(f"{file}:{node.lineno}")
    assert found == []
