"""The precision that ABSA_PRECISION asks for. A run's id needs it, so reading it imports no torch."""

import os


def precision() -> str:
    """float32 on every device, so that scores compare across machines, unless ABSA_PRECISION is set."""
    chosen = os.environ.get("ABSA_PRECISION") or "float32"
    if chosen not in ("float32", "bfloat16"):
        raise ValueError(f"ABSA_PRECISION is {chosen!r}. Set it to float32 or bfloat16, or unset it.")
    return chosen
