"""Prove or refute each line of a derivation.

`check` takes a string. The other names are the API of scripts. They load SymPy, so each is imported when it is first
used. In IPython, the import of this package has the cells keep their lines as typed.
"""

TYPE_CHECKING = False  # type checkers take this name as true, and `typing` is slow to import
if TYPE_CHECKING:
    from .api import Report, check
    from .script.chain import Chain, Result
    from .script.derivation import Derivation
    from .script.examples import Example
    from .script.notation import (
        argmax,
        argmin,
        at,
        covariance,
        derivative,
        equation,
        expectation,
        hold,
        in_order,
        matrix,
        maximum,
        minimum,
        norm,
        variance,
    )
    from .script.places import ScriptError
    from .script.verdicts import Verdicts
else:
    import sys as _sys

    if _shell := getattr(_sys.modules.get("IPython"), "get_ipython", lambda: None)():
        from .script.typed.notebook import attach as _attach

        _attach(_shell)

    _MODULES = {
        "Chain": "chain",
        "Derivation": "derivation",
        "Example": "examples",
        "Result": "chain",
        "ScriptError": "places",
        "Verdicts": "verdicts",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'stepcheck' has no attribute {name!r}")
        from importlib import import_module

        module = ".api" if name in ("Report", "check") else f".script.{_MODULES.get(name, 'notation')}"
        return getattr(import_module(module, __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Chain",
    "Derivation",
    "Example",
    "Report",
    "Result",
    "ScriptError",
    "Verdicts",
    "argmax",
    "argmin",
    "at",
    "check",
    "covariance",
    "derivative",
    "equation",
    "expectation",
    "hold",
    "in_order",
    "matrix",
    "maximum",
    "minimum",
    "norm",
    "variance",
]
