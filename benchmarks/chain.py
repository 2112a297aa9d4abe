"""Fits a linear-chain conditional random field, which scikit-learn lacks."""

import numpy as np
from scipy import optimize, sparse

_ROUNDS = 120


def fit_chain(
    present: sparse.csr_matrix, dense: np.ndarray, tags: list[list[int]], allowed: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each tag's weights for the columns of both inputs, and the weight of each step from one tag to the next.

    The inputs have a row for each word. Every sentence is taken to lie between two words of tag 0.
    """
    count, split, lengths = len(allowed), present.shape[1], np.array([len(each) for each in tags])
    starts, right = np.cumsum(lengths) - lengths, np.eye(count)[np.concatenate(tags)]
    groups = [starts[lengths == length][:, None] + np.arange(length) for length in set(lengths)]
    taken = np.zeros((count, count))
    for each in tags:
        np.add.at(taken, ([0, *each], [*each, 0]), 1)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        steps, weights = np.split(flat.reshape(-1, count), [count])
        scores = present @ weights[:split] + dense @ weights[split:].astype(np.float32)
        scores -= scores.max(axis=1, keepdims=True)
        likely, stepping = np.exp(scores), np.exp(steps) * allowed
        total, expected, crossed = -(scores * right).sum() - (steps * taken).sum(), -right, -taken
        for rows in groups:
            forward = [np.eye(count)[[0] * len(rows)]]
            emitted = [*likely[rows.T], forward[0]]
            for at, each in enumerate(emitted):
                ahead = forward[-1] @ stepping * each
                scale = ahead.sum(axis=1, keepdims=True)
                total, emitted[at] = total + np.log(scale).sum(), each / scale
                forward.append(ahead / scale)
            backward = np.ones_like(forward[0])
            for at in reversed(range(len(emitted))):
                crossed += forward[at].T @ (emitted[at] * backward) * stepping
                backward = (emitted[at] * backward) @ stepping.T
                if at:
                    expected[rows[:, at - 1]] += forward[at] * backward
        slope = np.vstack([crossed, present.T @ expected, dense.T @ expected.astype(np.float32)])
        return total + ridge * (flat @ flat) / 2, slope.ravel() + ridge * flat

    start = np.zeros((count + split + dense.shape[1]) * count)
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ROUNDS}).x
    steps, weights = np.split(found.reshape(-1, count), [count])
    return weights.T, np.where(allowed, steps, -np.inf)
