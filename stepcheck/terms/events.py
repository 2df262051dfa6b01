"""Events that have only a name, and those that are made of them by ∩, ∪, ∖ and complements."""

from __future__ import annotations

import re
from collections.abc import Callable

from .tree import ONE, ZERO, Term, mul, node

_COMPLEMENT = r"\overline{#1}"
#: The event that always occurs.
CERTAIN = node("opaque", data=r"\Omega")


def complement(event: Term) -> Term:
    return node("opaque", event, data=_COMPLEMENT)


def intersection(*events: Term) -> Term:
    slots = (f"(#{at})" if _operation(event) else f"#{at}" for at, event in enumerate(events, 1))
    return node("opaque", *events, data=r" \cap ".join(slots)) if len(events) > 1 else (*events, CERTAIN)[0]


def _operation(event: Term) -> str:
    """The one sign that joins its parts. Unions and intersections are not mixed without brackets."""
    signs = set(re.sub(r"\(?#\d+\)?", "", event.template).split()) if event.op == "opaque" else set()
    return signs.pop() if len(signs) == 1 and signs <= {r"\cap", r"\cup", r"\setminus"} else ""


def is_event(term: Term) -> bool:
    if term.op != "opaque":
        return term.is_a("sym", "idx")
    simple = term.template in (_COMPLEMENT, CERTAIN.template, r"\emptyset", r"\varnothing")
    return (simple or bool(_operation(term))) and all(map(is_event, term.args))


def names_in(event: Term) -> list[Term]:
    return (
        [event] if event.op != "opaque" else list(dict.fromkeys(name for arg in event.args for name in names_in(arg)))
    )


def indicator_of(event: Term, of_name: Callable[[Term], Term]) -> Term:
    """The indicator of an event, as a polynomial in those of its names."""
    if event.op != "opaque":
        return of_name(event)
    parts = [indicator_of(arg, of_name) for arg in event.args]
    if not parts:
        return ONE if event is CERTAIN else ZERO
    if _operation(event) == r"\cap":
        return mul(*parts)
    if _operation(event) == r"\setminus":
        return mul(parts[0], *(1 - part for part in parts[1:]))
    neither = mul(*(1 - part for part in parts))
    return neither if event.template == _COMPLEMENT else 1 - neither
