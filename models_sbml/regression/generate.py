"""Synthetic data with the means, spreads and correlations that Beik et al.'s (2023) results imply."""

import numpy as np

MEANS = np.array([4.990, 10.070, 9.938, 9.936, 10.057])  # y, then x1 to x4
SDS = np.array([0.935, 1.058, 1.099, 1.104, 1.063])
CORRELATIONS = (0.6974, 0.1936, 0.0466, 0.0462, -0.0836, 0.0117, 0.0098, -0.0230, 0.1110, 0.0403)
ROWS = 100


def files() -> dict[str, str]:
    below = np.zeros((5, 5))
    below[np.tril_indices(5, -1)] = CORRELATIONS
    covariance = (below + below.T + np.eye(5)) * np.outer(SDS, SDS)
    normal = np.random.default_rng(2014).standard_normal((ROWS, 5))
    normal -= normal.mean(axis=0)
    white = np.linalg.solve(np.linalg.cholesky(normal.T @ normal / ROWS), normal.T)
    rows = MEANS + (np.linalg.cholesky(covariance) @ white).T
    lines = ["y,x1,x2,x3,x4", *(",".join(f"{value:.6f}" for value in row) for row in rows)]
    return {"synthetic.csv": "\n".join(lines) + "\n"}
