"""The gradient that a function's result sends back to its inputs. Equal losses can train differently."""

from collections.abc import Iterator, Mapping
from typing import Any

from absa_utils.checks.differences import CUTS_THE_GRADIENT, is_tensor, show


def gradients(result: Any, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """For each argument that can be trained, the gradient of a weighted sum of the result's numbers."""
    if isinstance(result, dict):  # an observer's notes
        result = result.get("returned")
    if not is_tensor(result) or not result.requires_grad:
        return {}
    import torch  # only now, so that the lessons without tensors start quickly

    # Unequal weights, since the plain sum of a softmax is always 1 and has no gradient.
    weights = torch.linspace(1, 2, result.numel(), device=result.device).reshape(result.shape)
    total = (weights * result).sum()
    found = {}
    for name, argument in arguments.items():
        if isinstance(argument, torch.nn.Module):
            parts = torch.autograd.grad(
                total, list(argument.parameters()), retain_graph=True, materialize_grads=True
            )
            found[name] = torch.cat([part.flatten() for part in parts])
        elif is_tensor(argument) and argument.requires_grad:
            (found[name],) = torch.autograd.grad(total, argument, retain_graph=True, materialize_grads=True)
    return found


def gradient_differences(expected: Mapping[str, Any], found: Mapping[str, Any]) -> Iterator[str]:
    for name, ours in expected.items():
        theirs = found.get(name)
        if theirs is None or theirs.allclose(ours, rtol=1e-3, atol=1e-4, equal_nan=True):
            continue
        lines = [f"The gradient that reaches `{name}` is wrong, so training would go wrong."]
        if theirs.isfinite().all():
            lines.append(CUTS_THE_GRADIENT)
        else:
            lines.append("It holds nan or inf. A logarithm of 0, or a division by 0, can cause that.")
        if ours.numel() <= 24:
            lines += [f"expected gradient: {show(ours)}", f"your gradient: {show(theirs)}"]
        yield "\n".join(lines)
