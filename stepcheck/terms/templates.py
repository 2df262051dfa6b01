"""The opaque notation to which elaboration can give a meaning, once it knows what the operands are."""

from __future__ import annotations

import re
from functools import lru_cache

from .tree import Term

DOT, CROSS, CONVOLUTION = r"#1\cdot#2", r"#1\times#2", "#1*#2"
NABLA, GRADIENT, LAPLACIAN = r"\nabla", r"\nabla#1", r"\nabla^#2#1"
DIVERGENCE, CURL = r"\nabla\cdot#1", r"\nabla\times#1"
DIFFERENTIAL, PRIME, SUBSCRIPT, APPLIED = "d#1", "#1'", "#1_#2", "#1#2"
BETWEEN = r"\int_#2^#3#1"
TRIPLE = r"\langle#1,#2,#3\rangle"
STAR, BAR, DAGGER = "#1^*", r"\overline#1", r"#1^\dagger"


def pattern(term: Term) -> str:
    """The template of an opaque term without its brackets, spaces and upright type. Other terms have none."""
    return _bare(term.template) if term.op == "opaque" else ""


@lru_cache(maxsize=1024)
def _bare(template: str) -> str:
    return re.sub(r"[(){} ]|\\mathrm", "", template)
