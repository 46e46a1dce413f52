"""A test runs each benchmark for a moment, so that none goes stale. It sets BENCHMARK_MOMENT for that."""

import os
from typing import TypeVar

Value = TypeVar("Value")
IS_MOMENT = bool(os.environ.get("BENCHMARK_MOMENT"))


def size(full: Value, for_a_moment: Value) -> Value:
    return for_a_moment if IS_MOMENT else full
