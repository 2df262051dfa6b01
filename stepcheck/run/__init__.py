"""Running the checker on a user's behalf: in worker processes, within limits, and with a cache."""

from typing import TYPE_CHECKING

from .options import Options

if TYPE_CHECKING:
    from .checking import CheckedFile, check_paths, check_sheet
else:

    def __getattr__(name):
        """A worker starts sooner without the parent's half of this package."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import checking

        return getattr(checking, name)


__all__ = ["CheckedFile", "Options", "check_paths", "check_sheet"]
