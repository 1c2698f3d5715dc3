"""Lesson 10's test for a leak, on an answer: change what it should not know, and see if it moves.

Searching the code for a column's name would not do. A learner may fairly count their own `votes`.
"""

import ast
import io
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any
from unittest.mock import patch

import pandas as pd

import helpers
from helpers.classroom.borrowing import ingredients, recipe
from helpers.datasets.load import BUNDLED, load_films


def hangs_on(columns: list[str], name: str, namespace: dict[str, Any]) -> bool:
    """Whether the lists called `name` come out otherwise once these columns are shuffled."""
    if not any(thing is load_films for thing in ingredients(name, namespace)):
        return False
    code = compile(ast.Module(recipe(name, namespace), []), "<your cells>", "exec")
    lists = namespace[name][["user", "item"]].to_numpy().tolist()

    def shuffled(name: str = BUNDLED) -> pd.DataFrame:
        films = load_films(name)
        return films.assign(**films[columns].sample(frac=1, random_state=0).set_axis(films.index))

    def made_again(loader: Any) -> Any:
        with (
            patch.object(helpers, "load_films", loader),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            suppress(Exception),
        ):
            exec(code, variables := dict(namespace))
            return variables[name][["user", "item"]].to_numpy().tolist()
        return None

    # Lists that the true table does not bring back either may have moved by chance.
    return made_again(shuffled) != lists and made_again(load_films) == lists
