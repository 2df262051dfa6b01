"""The layout of a term: its notation, and the brackets that its tree needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..terms import OMITTED, TRUE, Term
from ..terms.functions import FUNCTIONS
from ..terms.laws import LAWS
from .boxes import EMPTY, Box, fence, form, grid, joined, letters, operator, primes, row, scripts, sign, words
from .signs import SIGNS
from .typed import typed


class Level(IntEnum):
    """How tightly a piece holds together. It gets brackets where a higher level is needed."""

    ARROW = 0
    OR = 1
    AND = 2
    RELATION = 3
    SUM = 4
    NEGATIVE = 5
    SLASH = 6
    PRODUCT = 7
    FACTOR = 8
    POWER = 9
    ATOM = 10


class Piece(NamedTuple):
    box: Box
    level: Level = Level.ATOM
    closed: Box | None = None
    """For a piece that would reach over a factor after it, such as a sum: how it is written before one."""


RELATIONS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_CONSTANTS = {
    "pi": r"\pi",
    "e": "e",
    "i": r"\mathrm{i}",
    "inf": r"\infty",
    "euler": r"\gamma_{\mathrm{E}}",
    "true": r"\text{true}",
    "false": r"\text{false}",
    "omitted": r"\cdot",
}
_SIMILAR = {
    "proportional": r"\propto",
    "up_to_constant": r"\overset{+c}{=}",
    "same_maximiser": r"\overset{\mathrm{argmax}}{\sim}",
}
_FENCED = {
    "abs": (r"\lvert", r"\rvert"),
    "norm": (r"\lVert", r"\rVert"),
    "floor": (r"\lfloor", r"\rfloor"),
    "ceiling": (r"\lceil", r"\rceil"),
}
_FORMED = {"sqrt": r"\sqrt", "root": "root", "binomial": r"\binom", "conjugate": r"\overline"}
_INFIX = {"mod": r"\bmod", "kronecker": r"\otimes"}
_TRIGONOMETRIC = {"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth"}
_WITHOUT_BRACKETS = _TRIGONOMETRIC | {"log", "log_base", "det", "arcsin", "arccos", "arctan"}
_MOMENTS = {
    "expect": (form(r"\mathbb", letters("E")), "[", "]"),
    "variance": (operator("Var"), "(", ")"),
    "covariance": (operator("Cov"), "(", ")"),
    "probability": (form(r"\mathbb", letters("P")), "(", ")"),
}
_SEPARATORS = {",": ",", ";": ";", "|": r"\mid"}
_LIKE_A_FUNCTION = re.compile(r"[fgh]$|\\mathrm")

_name = lru_cache(maxsize=1024)(typed)


def _digits(term: Term) -> str:
    """A whole number or a decimal, in full. `Decimal` has no limit on digits, as `str` has."""
    places = next((k for k in range(term.data.denominator.bit_length()) if 10**k % term.data.denominator == 0), 0)
    digits = format(Decimal(int(term.data * 10**places)), "f").zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def _word(spelling: str) -> Box:
    """A function's or distribution's name, from its spelling in a table."""
    if "\\" + spelling.partition("^")[0] in SIGNS:
        return typed("\\" + spelling)
    return operator(spelling) if spelling.isascii() and spelling.isalpha() else words(spelling)


def _reaching(box: Box) -> Piece:
    return Piece(box, Level.FACTOR, fence(box))


class Layout:
    """`flat` writes quotients with a slash, for one line of text."""

    def __init__(self, *, flat: bool = False) -> None:
        self.flat = flat

    def piece(self, term: Term) -> Piece:
        return _NOTATION[term.op](self, term)

    def box(self, term: Term, level: Level = Level.ARROW, *, followed: bool = False) -> Box:
        """The term in a place that needs `level`, and where a factor may follow."""
        piece = _NOTATION[term.op](self, term)
        if piece.level < level:
            return fence(piece.box)
        return piece.closed if followed and piece.closed else piece.box

    def listed(self, terms: Iterable[Term]) -> Box:
        return joined(",", (self.box(term, Level.RELATION) for term in terms))

    def script(self, term: Term) -> Box:
        """A limit or an exponent, where a short quotient takes a slash."""
        if term is OMITTED:
            return EMPTY
        quotient = term.args[0] if term.op == "neg" else term
        short = quotient.op == "div" and not any(part.args for part in quotient.args)
        return (Layout(flat=True) if short else self).box(term)

    def indices(self, terms: Iterable[Term]) -> Box:
        boxes = [self.script(term) for term in terms]
        letters_only = all(box.form == "letters" and box.text.isalpha() for box in boxes)
        return row(*boxes) if letters_only else joined(",", boxes)

    def filled(self, template: str, *terms: Term) -> Box:
        return typed(template, [self.box(term, Level.SUM) for term in terms])

    def _named(self, term: Term) -> Piece:
        """A symbol, a member of a family or the value of a function."""
        if term.op == "sym":
            box = _name(term.data)
        else:
            name, marks, orders = term.data
            marked = list(zip(marks, term.args, strict=True))
            below = [arg for mark, arg in marked if mark == "_"]
            if below and name.count("#") == len(below):  # the name says where its indices go
                places = count(1)
                box = typed(re.sub("#", lambda _: f"{{#{next(places)}}}", name), list(map(self.script, below)))
            else:
                box = scripts(_name(name), self.indices(below)) if below else _name(name)
            if orders and marks.lstrip("_") == "(" and sum(orders) == orders[-1] <= 3:
                box = scripts(box, above=primes(orders[-1]))
            elif any(orders):
                box = scripts(box, above=fence(joined(",", (letters(str(order)) for order in orders))))
            if above := [arg for mark, arg in marked if mark == "^"]:
                box = scripts(box, above=fence(self.listed(above)))
            inside = [(mark, self.box(arg, Level.RELATION)) for mark, arg in marked if mark not in "_^"]
            if inside:
                parts = [part for mark, arg in inside for part in (_SEPARATORS.get(mark, EMPTY), arg)]
                return Piece(row(box, fence(row(*parts))))
        raised = box.form == "row" or (box.form == "scripts" and box.parts[2] != EMPTY)
        return Piece(box, Level.POWER if raised else Level.ATOM)

    def _add(self, term: Term) -> Piece:
        items: list[Box | str] = [self.box(term.args[0], Level.NEGATIVE)]
        for arg in term.args[1:]:
            items += ("-", self.box(arg.args[0], Level.SLASH)) if arg.op == "neg" else ("+", self.box(arg, Level.SLASH))
        return Piece(row(*items), Level.SUM)

    def _mul(self, term: Term) -> Piece:
        items: list[Box | str] = []
        for position, arg in enumerate(term.args):
            if position == len(term.args) - 1:
                last = self.piece(arg)
                box = last.box if last.level >= Level.FACTOR else fence(last.box)
            else:
                box = self.box(arg, Level.FACTOR, followed=True)
            if position:
                items.append(_between(term.args[position - 1], box, pair=len(term.args) == 2))
            items.append(box)
        product = row(*items)
        return Piece(product, Level.PRODUCT, row(*items[:-1], last.closed) if last.closed else None)

    def _div(self, term: Term) -> Piece:
        top, bottom = term.args
        if not self.flat:
            return Piece(form(r"\frac", self.box(top), self.box(bottom)), Level.FACTOR)
        return Piece(row(self.box(top, Level.PRODUCT, followed=True), "/", self.box(bottom, Level.POWER)), Level.SLASH)

    def _raised(self, base: Term, exponent: Box) -> Piece:
        box = self.box(base, Level.ATOM)
        if exponent.form == r"\mathrm" and base.op in ("sym", "idx") and box.form != "fence":
            box = fence(box)  # or the word would be taken for part of the name
        if box.form == "row":
            return Piece(row(*box.parts[:-1], scripts(box.parts[-1], above=exponent)), Level.POWER)
        return Piece(scripts(box, above=exponent), Level.POWER)

    def _pow(self, term: Term) -> Piece:
        base, exponent = term.args
        if base.op == "call" and base.data in _TRIGONOMETRIC and exponent.op == "num":
            return self._applied(scripts(operator(base.data), above=self.box(exponent)), base)
        return self._raised(base, self.script(exponent))

    def _applied(self, name: Box, term: Term) -> Piece:
        args = term.args[:1] if term.data == "log_base" else term.args
        closed = row(
            name, self.box(args[0]) if term.data == "det" and args[0].op == "matrix" else fence(self.listed(args))
        )
        if term.data in _WITHOUT_BRACKETS and args[0].op in ("sym", "idx", "num", "const"):
            argument = self.piece(args[0])
            if argument.level == Level.ATOM:
                return Piece(row(name, "of", argument.box), Level.FACTOR, closed)
        return Piece(closed, Level.FACTOR if term.data in _WITHOUT_BRACKETS | {"exp"} else Level.ATOM)

    def _call(self, term: Term) -> Piece:
        name, args = term.data, term.args
        if name in _FENCED:
            return Piece(fence(self.box(args[0]), *_FENCED[name]))
        if name in _FORMED:
            return Piece(form(_FORMED[name], *map(self.box, args)), Level.ATOM if name == "binomial" else Level.POWER)
        if name in _INFIX:
            return Piece(joined(_INFIX[name], (self.box(arg, Level.POWER) for arg in args)), Level.SUM)
        match name:
            case "transpose":
                return self._raised(args[0], sign(r"\top"))
            case "factorial":
                return Piece(row(self.box(args[0], Level.ATOM), "!"), Level.POWER)
            case "delta":
                return Piece(scripts(sign(r"\delta"), self.indices(args)))
            case "indicator":
                return Piece(row(form(r"\mathbf", letters("1")), fence(self.box(args[0]), "[", "]")))
            case "log_base":
                return self._applied(scripts(operator("log"), self.box(args[1])), term)
            case "polygamma":
                return Piece(row(scripts(sign(r"\psi"), above=fence(self.box(args[0]))), fence(self.box(args[1]))))
        return self._applied(_word(FUNCTIONS[name].spellings[0]), term)

    def _cases(self, term: Term) -> Piece:
        rows = [
            (self.box(value), words("otherwise") if when is TRUE else row(words("if "), self.box(when)))
            for value, when in zip(term.args[::2], term.args[1::2], strict=True)
        ]
        return _reaching(grid("cases", rows))

    def _prefixed(self, head: Box, body: Term) -> Piece:
        """An operator that reaches over the product after it."""
        return _reaching(row(head, "of", self.box(body, Level.SLASH)))

    def _iterated(self, term: Term) -> Piece:
        index, body, *limits = term.args
        below, above = self.box(index), EMPTY
        if len(limits) == 2:
            above = self.script(limits[1])
            if limits[0] is not OMITTED:
                below = row(below, "=", self.script(limits[0]))
        else:
            where = self.piece(limits[0])
            below = row(below, r"\in" if where.level > Level.RELATION else ":", where.box)
        return self._prefixed(scripts(sign("\\" + term.op.removesuffix("_over")), below, above), body)

    def _integral(self, term: Term) -> Piece:
        variable, body, *limits = term.args[::-1] if term.op == "antiderivative" else term.args
        head = scripts(sign(r"\int"), *map(self.script, limits)) if limits else sign(r"\int")
        inner = self.box(body, Level.SLASH, followed=body.op not in ("integral", "integral_over", "antiderivative"))
        return _reaching(row(head, "of", inner, r"\,", letters("d"), self.box(variable, Level.POWER)))

    def _limit(self, term: Term) -> Piece:
        variable, body, point = term.args
        target = self._raised(point, sign(term.data)).box if term.data else self.script(point)
        return self._prefixed(scripts(operator("lim"), row(self.box(variable), r"\to", target)), body)

    def _diff(self, term: Term) -> Piece:
        style, body, variables = term.data, term.args[0], [term.args[1]]
        if style == "nabla":
            head = scripts(sign(r"\nabla"), self.box(term.args[1]))
        else:
            # A repeated derivative is gathered only in plain symbols: ∂σ² could be a second one in σ, or one in σ².
            while body.op == "diff" and body.data == style and "pow" not in (body.args[1].op, variables[0].op):
                variables.append(body.args[1])
                body = body.args[0]
            d = letters("d") if style == "d" else sign(r"\partial")
            order = letters(str(len(variables)))
            top = scripts(d, above=order) if len(variables) > 1 else d
            if len(variables) > 1 and len(set(variables)) == 1:
                bottom = row(d, self._raised(variables[0], order).box)
            else:
                bottom = joined(r"\,", (row(d, self.box(variable, Level.POWER)) for variable in variables))
            named = body.op in ("sym", "idx")
            if named:
                top = row(top, self.box(body))
            head = row(top, "/", bottom) if self.flat else form(r"\frac", top, bottom)
            if named:
                return Piece(head, Level.SLASH if self.flat else Level.FACTOR)
        return _reaching(row(head, "of", self.box(body, Level.FACTOR)))

    def _at(self, term: Term) -> Piece:
        body, places = term, []
        while body.op == "at" and all(_apart(body, outer) for outer in places):
            places.append(body)
            body = body.args[1]
        below = joined(",", (row(self.box(at.args[0]), "=", self.script(at.args[2])) for at in reversed(places)))
        inner = self.box(body, Level.FACTOR)
        evaluated = fence(fence(inner) if self.flat and inner.form != "fence" else inner, "", "|")
        return Piece(scripts(evaluated, below), Level.PRODUCT)

    def _bracket(self, term: Term) -> Piece:
        variable, body, low, high = term.args
        below = row(self.box(variable), "=", self.script(low))
        return Piece(scripts(fence(self.box(body), "[", "]"), below, self.script(high)), Level.POWER)

    def _optimum(self, term: Term) -> Piece:
        variables, body, constraint = term.args
        below = self.listed(variables.args)
        if constraint.op in ("rel", "member") and variables.args == constraint.args[:1]:
            below = self.box(constraint)
        elif constraint is not TRUE:
            below = row(below, ":", self.box(constraint))
        head = scripts(operator(term.data.removeprefix("arg")), below)
        return self._prefixed(row(operator("arg"), head) if term.data.startswith("arg") else head, body)

    def _matrix(self, term: Term) -> Piece:
        columns = term.data[1]
        cells = [self.box(entry) for entry in term.args]
        return Piece(grid("pmatrix", (cells[at : at + columns] for at in range(0, len(cells), columns))))

    def _constant_matrix(self, term: Term) -> Piece:
        name = letters("I") if term.op == "identity" else form(r"\mathbf", letters("0" if term.op == "zeros" else "1"))
        sizes = [self.box(size, Level.PRODUCT) for size in term.args if size is not OMITTED]
        return Piece(scripts(name, joined(r"\times", sizes)) if sizes else name)

    def _entry(self, term: Term) -> Piece:
        return Piece(scripts(fence(self.box(term.args[0]), "[", "]"), self.indices(term.args[1:])))

    def _moment(self, term: Term) -> Piece:
        name, left, right = _MOMENTS[term.op]
        arity = 2 if term.op == "covariance" else 1
        inside = joined(",", map(self.box, term.args[:arity]))
        if term.args[arity:]:
            inside = row(inside, r"\mid", self.listed(term.args[arity:]))
        return Piece(row(name, fence(inside, left, right)))

    def _law(self, term: Term) -> Piece:
        law = term if term.op == "law" else term.args[0]
        spelling = LAWS[law.data].spellings[0] if law.data in LAWS else law.data
        name = form(r"\mathcal", letters("N")) if law.data == "normal" else _word(spelling)
        inside = self.listed(law.args)
        if term.op == "density":
            inside = row(self.box(term.args[1]), ";", inside)
        return Piece(name if inside == EMPTY else row(name, fence(inside)))

    def _opaque(self, term: Term) -> Piece:
        box = self.filled(term.data, *term.args)
        joined_up = box.form == "row" and any(part.kind in ("binary", "relation") for part in box.parts)
        return Piece(box, Level.SUM if joined_up else Level.FACTOR)

    def _space(self, term: Term) -> Piece:
        sizes = joined(r"\times", (self.box(size, Level.PRODUCT) for size in term.args))
        return Piece(scripts(typed(r"\mathbb{R}"), above=sizes), Level.POWER)

    def relation(self, term: Term) -> Box:
        """The sign between the two sides of a `rel`, `similar`, `implies` or `iff`."""
        if term.op == "similar":
            box = typed(_SIMILAR[term.data])
            return scripts(box, self.listed(term.args[2:])) if term.args[2:] else box
        return sign({"implies": r"\Rightarrow", "iff": r"\Leftrightarrow"}.get(term.op) or RELATIONS[term.data])

    def sides(self, term: Term) -> tuple[Box, Box]:
        level = Level.OR if term.op in ("implies", "iff") else Level.SUM
        return self.box(term.args[0], level), self.box(term.args[1], level)

    def _two_sided(self, term: Term) -> Piece:
        left, right = self.sides(term)
        return Piece(row(left, self.relation(term), right), Level.ARROW if term.op[0] == "i" else Level.RELATION)

    def _connected(self, term: Term) -> Piece:
        level = Level.AND if term.op == "and" else Level.OR
        pairs = list(zip(term.args, term.args[1:], strict=False))
        if term.op == "and" and all(a.op == b.op == "rel" and a.args[1] is b.args[0] for a, b in pairs):
            rest = (row(self.relation(part), self.sides(part)[1]) for part in term.args[1:])
            return Piece(row(self.box(term.args[0]), *rest), level)
        word = row(r"\quad", words(term.op), r"\quad")
        return Piece(joined(word, (self.box(part, Level.RELATION) for part in term.args)), level)

    def _forall(self, term: Term) -> Piece:
        index, statement, *where = term.args
        scope = joined(r"\in", map(self.box, (index, *where)))
        inner = self.box(statement, Level.ARROW if statement.op == "forall" else Level.AND)
        return Piece(row(inner, r"\quad", words("for all "), scope), Level.ARROW)


def _apart(inner: Term, outer: Term) -> bool:
    """Whether two evaluations give the same in either order, so that they can share one bar."""
    variables = {*inner.bound, *outer.bound}
    return len(variables) == 2 and variables.isdisjoint(inner.args[2].free | outer.args[2].free)


def _between(before: Term, after: Box, *, pair: bool) -> Box:
    """What separates two factors: a dot wherever writing them together could be misread."""
    first = after.first
    top = first.parts[0].first if first.form == r"\frac" else first
    digit = top.form == "letters" and top.text[0].isdigit()
    if digit and (top is first or before.op == "num"):
        return sign(r"\cdot")
    if before.op == "sym" and (before.data == "d" or (first.form == "fence" and _LIKE_A_FUNCTION.match(before.data))):
        return sign(r"\cdot")
    close = before.op == "num" and (first.form == "fence" or (pair and first.form != "operator"))
    return EMPTY if close else sign("times")


def _statement(template: str) -> Callable[[Layout, Term], Piece]:
    return lambda layout, term: Piece(layout.filled(template, *term.args), Level.RELATION)


_NOTATION: dict[str, Callable[[Layout, Term], Piece]] = {
    "num": lambda _, term: Piece(letters(_digits(term))),
    "const": lambda _, term: Piece(_name(_CONSTANTS[term.data])),
    **dict.fromkeys(("sym", "idx", "apply"), Layout._named),
    "head": lambda _, term: Piece(_name(term.data[0])),
    "call": Layout._call,
    "add": Layout._add,
    "neg": lambda layout, term: Piece(row("negative", layout.box(term.args[0], Level.SLASH)), Level.NEGATIVE),
    "mul": Layout._mul,
    "div": Layout._div,
    "pow": Layout._pow,
    "cases": Layout._cases,
    "tuple": lambda layout, term: Piece(fence(layout.listed(term.args))),
    "opaque": Layout._opaque,
    **dict.fromkeys(("sum", "prod", "sum_over", "prod_over"), Layout._iterated),
    **dict.fromkeys(("integral", "integral_over", "antiderivative"), Layout._integral),
    "limit": Layout._limit,
    "diff": Layout._diff,
    "at": Layout._at,
    "bracket": Layout._bracket,
    "optimum": Layout._optimum,
    "matrix": Layout._matrix,
    **dict.fromkeys(("identity", "zeros", "ones"), Layout._constant_matrix),
    "entry": Layout._entry,
    **dict.fromkeys(_MOMENTS, Layout._moment),
    **dict.fromkeys(("law", "density"), Layout._law),
    "numbers": lambda _, term: Piece(_name(r"\mathbb{N}_0" if term.data == "N0" else rf"\mathbb{{{term.data}}}")),
    "space": Layout._space,
    "interval": lambda layout, term: Piece(fence(layout.listed(term.args), *term.data)),
    "finite": lambda layout, term: Piece(fence(layout.listed(term.args), r"\lbrace", r"\rbrace")),
    "range": lambda layout, term: Piece(layout.filled(r"\left\{ #1, \ldots, #2 \right\}", *term.args)),
    **dict.fromkeys(("rel", "similar", "implies", "iff"), Layout._two_sided),
    **dict.fromkeys(("and", "or"), Layout._connected),
    "forall": Layout._forall,
    "member": _statement(r"#1 \in #2"),
    "definite": lambda layout, term: _statement(r"#1 \succ 0" if term.data else r"#1 \succeq 0")(layout, term),
    "random": _statement(r"#1 \text{ random}"),
    "distributed": _statement(r"#1 \sim #2"),
    "independent": _statement(r"#1 \perp #2"),
    "iid": _statement(r"#1 \text{ iid}"),
}
