"""The default calibrator: nested sampling in large, batched steps."""

from collections.abc import Mapping

from mmi_nested.calibrator import Nested
from mmicore import Calibrator, hookimpl

__all__ = ["Nested"]


@hookimpl
def register_calibrators() -> Mapping[str, type[Calibrator]]:
    return {"nested": Nested}
