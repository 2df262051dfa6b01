r"""What is kept of a local package or class.

A repository may hold a copy of a journal's class, or of amsmath, which builds `\frac` and `\footnote` from parts of TeX
that are not followed here. Such a command is better left as it is written, with its usual meaning or with none.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from ....latex.lexer.symbols import commands
from ..environments import DISPLAYS
from .meanings import Alias, Macro, Meaning, Uncertain

_LOW_LEVEL = frozenset(
    commands(
        "mathchar mathaccent radical delimiter mathcode catcode char accent setbox box copy vbox vcenter vtop raise "
        "lower halign ialign ooalign vrule hrule fontdimen the advance lowercase uppercase afterassignment aftergroup "
        "selectfont fam mathgroup mathversion joinrel buildrel PackageError ClassError undefined"
    )
)


def _is_internal(name: str) -> bool:
    return name[0] == "\\" and ("@" in name or ":" in name[2:] or "_" in name[2:] or name in _LOW_LEVEL)


def _displays(macro: Macro) -> bool:
    parts = [part.strip("*") for part in macro.body if isinstance(part, str)]
    return r"\[" in parts or r"\]" in parts or not DISPLAYS.isdisjoint(parts)


def built_from_internals(before: Mapping[str, Meaning], after: Mapping[str, Meaning]) -> set[str]:
    """The commands that a package has defined in terms of what is unknown, or in a way that is uncertain."""
    users: dict[str, list[str]] = defaultdict(list)
    found = []
    for name, meaning in after.items():
        if meaning is before.get(name) or name.startswith(r"\if"):
            continue
        if isinstance(meaning, Macro) and not _displays(meaning):
            used = [part for part in meaning.body if isinstance(part, str)]
            for part in used:
                users[part].append(name)
            found += [name] if any(part not in after and _is_internal(part) for part in used) else []
        elif isinstance(meaning, Uncertain) or (
            isinstance(meaning, Alias) and (_is_internal(meaning.text) or meaning.text == r"\relax")
        ):
            found.append(name)
    for name in found:
        found += users.pop(name, ())
    return set(found)
