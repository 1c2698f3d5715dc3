"""ALS for implicit feedback (Hu, Koren and Volinsky, 2008).

Every cell of the table counts. A rated cell wants p(u) . q(i) = 1, with weight 1 + confidence;
a blank wants 0, with weight 1. With the items Q held still, a user's best p solves

    (Q'Q + penalty * I + confidence * sum of q q') p  =  (1 + confidence) * sum of q

where the sums run over the user's own items. Q'Q covers all the blanks at once, and is the same
for everyone. The items are then solved in the same way, and so on in turns.

`_fold_in`, at the end of the file, is that equation as it stands: read it first. Training uses
`improve`, which approaches the same answer with less arithmetic.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from helpers.models.checks import check_setting, seeded
from helpers.models.implicit_factors import ImplicitFactorModel
from helpers.models.rows import FAST, Rows, aligned

STEPS = 2  # each turn starts from the last one's answer, so it has little left to do


@njit(cache=True, fastmath=FAST, inline="always")
def dot(x: np.ndarray, y: np.ndarray) -> np.float32:
    total = np.float32(0)
    for k in range(len(x)):
        total += x[k] * y[k]
    return total


@njit(cache=True, fastmath=FAST, error_model="numpy")
def improve(
    P: np.ndarray, Q: np.ndarray, rows: Rows, diagonal: np.ndarray, confidence: np.float32
) -> None:
    """Move each row of P towards its solution, by a few steps of the conjugate gradient method.

    Q'Q + penalty * I must be a diagonal matrix, and `diagonal` is what stands on it.
    """
    size = P.shape[1]
    residual, direction, change = np.zeros((3, size), dtype=np.float32)
    for u in range(len(P)):
        p, own = P[u], rows.ids[rows.starts[u] : rows.starts[u + 1]]
        for k in range(size):  # the residual is the right side of the equation minus the left
            residual[k] = -diagonal[k] * p[k]
        for i in own:
            short = np.float32(1) + confidence - confidence * dot(Q[i], p)
            for k in range(size):
                residual[k] += short * Q[i, k]
        last_error = np.float32(np.inf)
        for _ in range(STEPS):
            error = np.float32(0)
            for k in range(size):
                error += residual[k] * residual[k] / diagonal[k]
            if error < 1e-14:
                break
            for k in range(size):
                direction[k] = residual[k] / diagonal[k] + error / last_error * direction[k]
                change[k] = diagonal[k] * direction[k]
            for i in own:  # `change` is the left side of the equation, applied to `direction`
                along = confidence * dot(Q[i], direction)
                for k in range(size):
                    change[k] += along * Q[i, k]
            step = error / dot(direction, change)
            for k in range(size):
                p[k] += step * direction[k]
                residual[k] -= step * change[k]
            last_error = error


@dataclass
class ImplicitALS(ImplicitFactorModel):
    """`confidence` is how much more a rated cell counts than a blank.

    The penalty erases any pattern weaker than itself. By default it is set a little above the
    strength of the patterns that chance would put in a table of this size and fullness.
    """

    factors: int = 64
    rounds: int = 8
    confidence: float = 2
    penalty: float | None = None
    random_state: int = 0

    def _learn(self) -> None:
        check_setting("factors", self.factors, at_least=1, whole=True)
        check_setting("rounds", self.rounds, at_least=1, whole=True)
        check_setting("confidence", self.confidence, at_least=0, finite=True)
        chance = sum((self.matrix_.nnz / count) ** 0.5 for count in self.matrix_.shape)
        self.penalty_ = (
            0.6 * (1 + self.confidence) * chance if self.penalty is None else self.penalty
        )
        check_setting("penalty", self.penalty_, at_least=0.001, finite=True)
        by_user, by_item = Rows.of(self.matrix_), Rows.of(self.matrix_.tocsc())
        rng = seeded(self.random_state)
        P = rng.normal(0, 0.1, (len(self.users_), self.factors)).astype(np.float32)
        Q = np.zeros((len(self.items_), self.factors), dtype=np.float32)
        for _ in range(self.rounds):
            Q, P = self._turn(Q, P, by_item)
            P, Q = self._turn(P, Q, by_user)
        self.p_, self.q_ = P, Q
        self.blanks_ = Q.T @ Q + self.penalty_ * np.eye(self.factors)

    def _turn(self, P: np.ndarray, Q: np.ndarray, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        """Improve P. Rotating P and Q together changes no score, and makes Q'Q diagonal."""
        diagonal, rotation = np.linalg.eigh(Q.T @ Q)
        P, Q = P @ rotation, aligned(Q @ rotation)
        improve(P, Q, rows, diagonal + np.float32(self.penalty_), np.float32(self.confidence))
        return P, Q

    def _fold_in(self, rated: np.ndarray) -> np.ndarray:
        """The equation at the top of this file, solved exactly."""
        q = self.q_[rated]
        left = self.blanks_ + self.confidence * q.T @ q
        return np.linalg.solve(left, (1 + self.confidence) * q.sum(axis=0)).astype(np.float32)
