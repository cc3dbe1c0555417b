"""The Muon optimiser. PyTorch's own always uses bfloat16, which many processors only imitate."""

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.9, 0.01
LINEAR, CUBIC, QUINTIC = 3.4445, -4.775, 2.0315  # the published Newton-Schulz coefficients
ROUNDS = 5


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with every singular value brought near to one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T  # the smaller Gram matrix is cheaper
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        gram = matrix @ matrix.T
        matrix = LINEAR * matrix + (CUBIC * gram + QUINTIC * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """An optimiser for weight matrices, which steps along their orthogonalised momentum."""

    def __init__(self, matrices: list[Tensor], rate: float, precision: torch.dtype) -> None:
        super().__init__(matrices, {"lr": rate})
        self._precision = precision

    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            drift = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(drift, MOMENTUM).to(self._precision))
            size = 0.2 * max(matrix.shape) ** 0.5  # as large a step as Adam takes at this rate
            matrix.data.mul_(1 - group["lr"] * WEIGHT_DECAY)
            matrix.data.add_(direction, alpha=-group["lr"] * size)
