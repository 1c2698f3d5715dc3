"""What the models that predict ratings add to `Recommender`: `predict`, and a fallback."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers.models import checks
from helpers.models.biases import Biases, fit_biases
from helpers.models.ranking import enough_ratings
from helpers.models.recommender import Recommender


class RatingPredictor(Recommender):
    """A model whose scores are ratings. Where it has nothing to say, the biases answer.

    Its lists also carry `predicted_rating`, the score clipped to the scale. By default they
    leave out items with few ratings (see `enough_ratings`); `min_ratings=1` lets them in.
    """

    @cached_property
    def biases_(self) -> Biases:
        return fit_biases(self.matrix_)

    def predict(self, pairs: pd.DataFrame, clip: bool = True, details: bool = False) -> Any:
        """An array of predicted ratings, one for each `user` and `item` in the table.

        With `details=True`, a table that also has `fallback`: True where the user or item is
        new, or the method had nothing to go on.
        """
        checks.check_columns(pairs, ["user", "item"])
        users = checks.locate(pairs["user"], self.users_)
        items = checks.locate(pairs["item"], self.items_)
        predicted, fallback = self._predict(users, items)
        if clip:
            predicted = predicted.clip(*self.scale_)
        if details:
            return pairs[["user", "item"]].assign(predicted_rating=predicted, fallback=fallback)
        return predicted

    def _predict(self, users: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        known = (users >= 0) & (items >= 0)
        predicted = np.full(len(users), np.nan)
        predicted[known] = self._score_pairs(users[known], items[known])
        fallback = np.isnan(predicted)
        if fallback.any():
            predicted[fallback] = self.biases_.for_pairs(users[fallback], items[fallback])
        return predicted, fallback

    def _score_pairs(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        """A score for each known (user, item). Override it where all can be done at once."""
        scores = np.empty(len(users))
        for user, places in places_of_each(users):
            scores[places] = self._score(*self._ratings_of(user), items[places])
        return scores

    def _candidates(self, min_ratings: int | None) -> np.ndarray:
        if min_ratings is None:
            min_ratings = enough_ratings(self.counts_)
        return super()._candidates(min_ratings)

    def _shortlist(
        self, rated: np.ndarray, ratings: np.ndarray, targets: np.ndarray, scores: Any, n: int
    ) -> dict[str, np.ndarray]:
        scores = self._or_biases(rated, ratings, targets, scores)
        columns = super()._shortlist(rated, ratings, targets, scores, n)
        return columns | {"predicted_rating": columns["score"].clip(*self.scale_)}

    def _or_biases(
        self, rated: np.ndarray, ratings: np.ndarray, targets: np.ndarray, scores: np.ndarray
    ) -> np.ndarray:
        """One person's scores, with the biases' guess wherever the model had nothing to say."""
        if not (silent := np.isnan(scores)).any():
            return scores
        return np.where(silent, self.biases_.for_person(rated, ratings, targets), scores)

    def _numbered(self) -> pd.DataFrame:
        """The ratings with our numbers for ids, for a model that fits another inside itself."""
        cells = self.matrix_.tocoo()
        return pd.DataFrame({"user": cells.row, "item": cells.col, "rating": cells.data})

    def _chart(self, n: int) -> dict[str, np.ndarray]:
        columns = super()._chart(n)
        guess = self.biases_.mean + self.biases_.item[columns["item"]]
        return columns | {"predicted_rating": guess.clip(*self.scale_)}


def places_of_each(values: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each distinct value, with the positions at which it stands."""
    order = np.argsort(values, kind="stable")
    distinct, starts = np.unique(values[order], return_index=True)
    return zip(distinct, np.split(order, starts)[1:], strict=True)
