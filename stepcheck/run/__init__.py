"""Running the checker on a user's behalf: in worker processes, within limits, and with a cache."""

from .checking import CheckedFile, check_paths, check_sheet
from .options import Options

__all__ = ["CheckedFile", "Options", "check_paths", "check_sheet"]
