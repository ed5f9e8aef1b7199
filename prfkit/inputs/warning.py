"""Input that is allowed, but doubtful."""

import os
import sys
import warnings
from pathlib import Path


def warn(message: str) -> None:
    """Warn at the user's own line, however deep inside prfkit the cause was found."""
    package = str(Path(__file__).parent.parent) + os.sep
    level = 1
    while sys._getframe(level).f_code.co_filename.startswith(package):
        if sys._getframe(level).f_back is None:
            break
        level += 1
    warnings.warn(message, stacklevel=level + 1)
