"""Bayesian matrix factorisation, by Gibbs sampling (after Salakhutdinov and Mnih, 2008).

    r(u, i) = mean + b(u) + b(i) + p(u) . q(i) + noise, of a size that differs from user to user

ALS keeps the one best set of weights. This draws many plausible sets and averages what they
predict: each sweep is a round of ALS with noise added (gibbs.py). The penalties are drawn too, so
there are none to tune. And a row is pulled not towards zero, but towards what is expected from
*which* items the user rated, or which users rated the item (who_rated_what.py).
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from helpers.models.checks import check_columns, check_setting, locate_known, seeded
from helpers.models.factors import FactorModel, Weights, score_pairs
from helpers.models.gibbs import Side, draw_precision
from helpers.models.ridge import ridge_rows
from helpers.models.rows import Rows
from helpers.models.who_rated_what import WhoRatedWhat

USUAL = 10  # a user's noise is judged as if they also had this many ratings of the usual noise


@dataclass
class BayesianMF(FactorModel):
    """The first `warm_up` sweeps are thrown away, and the next `draws` are kept.

    `features` is the size of the description of who rated what; 0 leaves only the counts.
    `item_factors()` shows the factors of all the draws, side by side.
    """

    factors: int = 11
    draws: int = 100
    warm_up: int = 15
    features: int = 64
    random_state: int = 0

    def _factorise(self, standardised: csr_array) -> Weights:
        for name, lowest in [("factors", 1), ("draws", 1), ("warm_up", 0), ("features", 0)]:
            check_setting(name, getattr(self, name), at_least=lowest, whole=True)
        rng, size = seeded(self.random_state), 1 + self.factors
        by_item = standardised.T.tocsr()
        self.tastes_ = WhoRatedWhat(standardised, self.features, self.random_state)
        audiences = WhoRatedWhat(by_item, self.features, self.random_state)
        users = Side(standardised, self.tastes_.describe(standardised), size, rng)
        items = Side(by_item, audiences.describe(by_item), size, rng)
        counts = np.diff(standardised.indptr)
        raters = np.repeat(np.arange(len(counts)), counts)
        trust = np.ones(len(counts), dtype=np.float32)  # 1 / the variance of each user's noise

        self.draws_: list[Weights] = []
        self.priors_ = []  # kept so that someone new can be drawn too
        self.noise_ = np.zeros(len(counts))
        for sweep in range(self.warm_up + self.draws):
            users.draw_expectations()
            items.draw_expectations()
            items.draw_rows(users.x, trust[items.rows.ids])
            users.draw_rows(items.x, trust[raters])
            draw = Weights(users.x[:, 0], items.x[:, 0], users.x[:, 1:], items.x[:, 1:])
            misses = (standardised.data - score_pairs(draw, raters, standardised.indices)) ** 2
            squares = np.add.reduceat(misses, standardised.indptr[:-1])
            trust = draw_precision(rng, squares, counts, misses.mean() + 0.01, USUAL)
            if sweep >= self.warm_up:
                self.draws_.append(draw)
                self.priors_.append((users.slopes, users.penalty, trust.mean()))
                self.noise_ += 1 / trust / self.draws
        # The mean of the draws' dot products is one long dot product.
        b_user, b_item, p, q = zip(*self.draws_, strict=True)
        share = np.float32(self.draws**-0.5)
        return Weights(
            np.mean(b_user, 0), np.mean(b_item, 0), np.hstack(p) * share, np.hstack(q) * share
        )

    def _score(self, rated: np.ndarray, ratings: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Fold someone in to each draw of the items, and average."""
        size = len(rated)
        person = csr_array((self._standardise(ratings), rated, [0, size]), (1, len(self.items_)))
        features = self.tastes_.describe(person).astype(np.float32)
        rows = Rows(np.array([0, size]), np.arange(size, dtype=np.uint32), person.data)
        no_noise, found = np.zeros((1, 1 + self.factors), dtype=np.float32), []
        for draw, (slopes, penalty, trust) in zip(self.draws_, self.priors_, strict=True):
            theirs = np.column_stack([draw.item_bias[rated], draw.item_factors[rated]])
            weights = np.full(size, trust, dtype=np.float32)
            found.append(
                ridge_rows(rows, weights, theirs, penalty[None], features @ slopes, no_noise)[0]
            )
        x, (_, b_item, _, q) = np.array(found), self.weights_
        scores = x[:, 0].mean() + b_item + q @ x[:, 1:].ravel() * self.draws**-0.5
        return self._on_scale(scores[targets])

    def uncertainty(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """For each known `user` and `item`, two standard deviations, in the ratings' units.

        `doubt` is how much the draws disagree, and falls as ratings come in. `spread` adds the
        user's own noise: it is how far the real rating is likely to be from `predicted_rating`.
        """
        check_columns(pairs, ["user", "item"])
        users = locate_known(pairs["user"], self.users_)
        items = locate_known(pairs["item"], self.items_)
        variance = np.var([score_pairs(draw, users, items) for draw in self.draws_], axis=0)
        return pairs[["user", "item"]].assign(
            predicted_rating=self.predict(pairs),
            doubt=self.spread_ * np.sqrt(variance),
            spread=self.spread_ * np.sqrt(variance + self.noise_[users]),
        )
