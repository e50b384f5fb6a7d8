"""The only code that knows where resources/ and docs/ are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# Wheels and bundles carry them inside the package; a checkout has them at the top.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parents[1]
_RESOURCES = _ROOT / "resources"
MANUAL = _ROOT / "docs"


def resource(*parts: str) -> Path:
    return _RESOURCES.joinpath(*parts)
