"""Muon (Jordan et al. 2024) for hidden matrices and AdamW for the rest.

PyTorch's own Muon handles one matrix at a time, and always in bfloat16, which is three times as
slow on a processor that has no instructions for it.
"""

from collections import defaultdict

import torch
from torch import Tensor, nn

from givenness.neural.network.torch_network import TorchNetwork, has_native_bfloat16

WARMUP_FRACTION = 0.05
MIN_HIDDEN_SIZE = 64  # Narrower matrices are tables or outputs, which Muon does not suit.
MOMENTUM, WEIGHT_DECAY = 0.9, 0.1
NEWTON_SCHULZ_COEFFICIENTS, NEWTON_SCHULZ_STEPS = (3.4445, -4.7750, 2.0315), 5
ADAM_UPDATE_RMS = 0.2  # Updates are scaled to the size of Adam's, so that one rate serves both.


class Muon(torch.optim.Optimizer):
    """The matrices of a parameter group have one shape, and are orthogonalized together."""

    def __init__(self, groups: list[dict], dtype: torch.dtype) -> None:
        super().__init__(groups, {})
        self.dtype = dtype

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices = group["params"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            state = self.state[matrices[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradients)
            gradients.lerp_(state["momentum"].lerp_(gradients, 1 - MOMENTUM), MOMENTUM)
            updates = orthogonalize_matrices(gradients.to(self.dtype)).to(gradients.dtype)
            step_size = group["lr"] * ADAM_UPDATE_RMS * max(matrices[0].shape) ** 0.5
            torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_sub_(matrices, updates.contiguous().unbind(), alpha=step_size)


def orthogonalize_matrices(matrices: Tensor) -> Tensor:
    """Bring the singular values of `matrices` (count, rows, columns) to about 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalize_matrices(matrices.mT).mT
    linear, cubic, quintic = NEWTON_SCHULZ_COEFFICIENTS
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrices @ matrices.mT
        polynomial = gram.baddbmm(gram, gram, beta=cubic, alpha=quintic)
        matrices = matrices.baddbmm(polynomial, matrices, beta=linear)
    return matrices


class Optimizer:
    """Both optimizers, with learning rates that rise and then fall linearly to zero."""

    def __init__(
        self, network: TorchNetwork, learning_rate: float, encoder_rate_factor: float
    ) -> None:
        self.parameters = [p for p in network.parameters() if p.requires_grad]
        matrices, others = defaultdict(list), defaultdict(list)
        for name, parameter in network.named_parameters():
            if not parameter.requires_grad:
                continue
            is_in_layer = name.startswith("encoder.layer")
            rate = learning_rate * (encoder_rate_factor if is_in_layer else 1)
            if parameter.ndim == 2 and (is_in_layer or min(parameter.shape) >= MIN_HIDDEN_SIZE):
                # Decay would erase pretrained weights, whereas it returns adapters to them.
                decay = 0 if is_in_layer and "lora_" not in name else WEIGHT_DECAY
                matrices[rate, decay, parameter.shape].append(parameter)
            else:
                others[rate, 0].append(parameter)
        dtype = torch.bfloat16 if has_native_bfloat16(network.device) else torch.float32
        self.optimizers = [
            Muon(_build_groups(matrices), dtype),
            torch.optim.AdamW(_build_groups(others), betas=(0.9, 0.98), fused=True),
        ]

    def step(self, progress: float) -> None:
        """`progress` runs from 0 to 1 over the whole of training."""
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak_lr"] * min(progress / WARMUP_FRACTION, 1 - progress)
            optimizer.step()
            optimizer.zero_grad()


def _build_groups(parameters: dict[tuple, list[nn.Parameter]]) -> list[dict]:
    return [
        {"params": members, "lr": rate, "peak_lr": rate, "weight_decay": decay}
        for (rate, decay, *_), members in parameters.items()
    ]
