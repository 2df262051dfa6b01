"""A stretch of the page in which each symbol has one meaning, and what its formulas show of those meanings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...elaborate.physics import noncommuting_names
from ...latex import Display, Formula, Notation, ParseError, members, over, ranges_in
from ...terms import ONE, SCOPES, Operators, Term, conjuncts, fresh, ordered, sym
from ...terms import replace as exchanged
from ...terms.statements import unquantified
from ..files import Kind
from ..quantities import MOMENTS, counts, parts, plain_name, spelling, subscript, widens
from ..text.descriptions import FORMULA, description
from ..text.hedges import hedges_description
from ..text.lines import Line
from ..text.passages import Passage
from ..text.prose import Sentence
from .averages import estimates_at_points
from .chance import said_of
from .declarations import DECLARING, Declarations
from .matrices import Size, infer_sizes, is_matrix_notation
from .objections import Objections
from .standard import (
    Densities,
    Evaluations,
    Limits,
    dependences,
    lacks_limits,
    marked_derivatives,
    sample_sizes,
    stated_ranges,
    with_averages,
    with_derivatives,
    with_gradients,
    with_limits,
)

_OPERATORS = frozenset(map(sym, ("d", r"\mathrm{d}", r"\Delta", r"\nabla", r"\partial", "O", "o")))
_FINITE_RING = re.compile(r"\\mathbb ?\{?[ZF]\}? ?[_/](?!\{?[+>]|\{?\\g)|GF")

_FAR_APART = re.compile(r"\\(?:ll|gg)(?![a-z])|[≪≫]")

Lines = dict[Display | None, list[Line]]


def formulas_of(passages: Sequence[Passage]) -> Iterator[Formula]:
    yield from (passage.argument for passage in passages if passage.argument)
    yield from (statement.whole for layout in _layouts(passages) for statement in layout.statements)


def read_lines(passages: Sequence[Passage], notation: Notation) -> Lines:
    return {layout: [Line.read(one, notation) for one in layout.statements] for layout in _layouts(passages)}


def _layouts(passages: Sequence[Passage]) -> Iterator[Display]:
    """Inline formulas that are written alike share one."""
    return filter(None, dict.fromkeys([passage.layout for passage in passages]))


def name_of(head: Term) -> str:
    name: str = head.name
    return name


class Section:
    def __init__(
        self, passages: Sequence[Passage], notation: Notation, declarations: Declarations, lines: Lines
    ) -> None:
        self.passages = passages
        self.number = passages[0].section
        self.numbers = passages[0].within | {self.number}
        """With those of the headings above it."""
        self.notation, self.declarations = notation, declarations
        self._lines = lines
        self._collect()
        if functions := self._functions_taken_for_factors():
            self._read_again(functions=notation.functions | functions)
        if passages[-1].after_complexes and any(r"\langle" in one.piece.text for one in passages):
            self._read_again(beyond_the_reals=True)
        #: What the prose says of each inline formula's symbols, where it says anything.
        self.described: dict[Passage, list[Term]] = {}
        stating = self._all.has(DECLARING)
        for passage in passages:
            if passage.piece.kind is Kind.DISPLAY:
                self._introduce(passage)
            elif passage.sentence.telling:
                self._describe(passage)
            for term in (term for line in self.lines(passage) for term in line.terms) if stating else ():
                declarations.state(term)
        self.sizes = self._infer_sizes()
        matrices = frozenset(map(name_of, self.sizes))
        complexes = self._complexes()
        if not (matrices <= notation.matrices and complexes <= notation.complexes):
            self._read_again(matrices=notation.matrices | matrices, complexes=notation.complexes | complexes)
            self.sizes = self._infer_sizes()
        called = (head for head in self.symbols if head.op == "head" and "(" in head.signature.marks)
        self.foreign = (self.symbols & declarations.foreign).union(
            head for head in called if sym(head.name) in declarations.foreign
        )
        declarations.noncommuting |= noncommuting_names(self.terms)
        self.noncommuting = self.symbols & declarations.noncommuting
        self.unadded = self.symbols & declarations.unadded
        self.objections = Objections(self)
        self.declared = {head for head, size in self.sizes.items() if declarations.sizes.get(head) == size}
        #: The sizes that only earlier sections show, of matrices that their values may bring in.
        unsized = declarations.found.keys() - self.sizes.keys() - declarations.scalars
        self.earlier_sizes = {head: size for head, size in declarations.found.items() if head in unsized}
        self.declared.update(head for head, size in declarations.found.items() if self.sizes.get(head, size) == size)
        named = {head: size for head, size in self.sizes.items() if all(one.free <= self._named for one in size)}
        declarations.found = self.earlier_sizes | named
        self._densities = Densities(self._having(("apply",)))
        self._derivatives = marked_derivatives(self.symbols)
        self._evaluations = Evaluations(map(self._densities.apart, self._having(("apply",))))
        by_chance = self._all.has(MOMENTS) or self._all.has(("opaque",))
        self._estimates = estimates_at_points(self._all)
        self.random = (
            declarations.random_among(
                [with_averages(exchanged(term, self._estimates))[0] for term in self.terms], self.sizes
            )
            if by_chance
            else self.symbols & declarations.random
        )

    def _collect(self) -> None:
        lines = [line for layout in _layouts(self.passages) for line in self._lines[layout]]
        self.terms = list(dict.fromkeys([term for line in lines for term in line.terms]))
        self._all = Term("tuple", tuple(self.terms))
        self.symbols = self._all.free

    def _having(self, ops: Operators) -> list[Term]:
        return [term for term in self.terms if term.has(ops)] if self._all.has(ops) else []

    def _read_again(self, **changes: Any) -> None:
        self.notation = replace(self.notation, **changes)
        self._lines = read_lines(self.passages, self.notation)
        self._collect()

    def _functions_taken_for_factors(self) -> frozenset[str]:
        """Names such as `M_x` that are called in one place and read as a plain symbol in another."""
        called = (head.name for head in self.symbols if head.op == "head" and "(" in head.signature.marks)
        return frozenset(name for name in called if "_" in name and sym(name) in self.symbols) - self.notation.functions

    def _complexes(self) -> frozenset[str]:
        described = (fact for facts in self.described.values() for fact in facts)
        stated = (part for term in (*self._having(("numbers",)), *described) for part in conjuncts(term))
        return frozenset(unquantified(fact).args[0].name for fact in stated if widens(fact))

    def passage(self, number: int) -> Passage:
        return self.passages[number - self.passages[0].number]

    def lines(self, passage: Passage) -> list[Line]:
        return self._lines.get(passage.layout, [])

    @cached_property
    def _named(self) -> frozenset[Term]:
        """The symbols that the author has used for sizes, here or earlier."""
        return self.symbols.union(*(one.free for size in self.declarations.sizes.values() for one in size))

    def _infer_sizes(self) -> dict[Term, Size]:
        known = self.declarations.sizes
        declared = {head: known[head] for head in ordered(known.keys() & self.symbols)}
        if self.notation.spatial and not any(map(is_matrix_notation, parts(self._all))):
            return declared  # vectors in space need no sizes, and their factors are numbers
        statements = self.with_limits(self._all, None) if self._all.has(("entry",)) else self._all
        return infer_sizes(with_gradients(statements), declared, self.declarations.scalars & self.symbols)

    def _introduce(self, display: Passage) -> None:
        relations = (term for line in self.lines(display) for term in line.terms if term.op == "rel")
        inline = self.passages[: display.number - self.passages[0].number][-2:]
        sentences = (one.sentence for one in (*inline, display) if one is display or one.piece.kind is Kind.INLINE)
        self.declarations.introduce(relations, " ".join(f"{one.before} {one.after}" for one in sentences))
        if "stationary" in display.sentence.before and not display.sentence.is_hedged:
            subjects = (subject for line in self.lines(display)[:1] for subject, _ in _subjects(line))
            words = display.sentence.before.rpartition("$")[2]
            self.described[display] = [
                fact for subject in subjects for fact in said_of(subject, words, Sentence(), self._formula)
            ]

    def _describe(self, inline: Passage) -> None:
        """Take in what the words around a formula declare, and keep the facts that they state."""
        if words := description(inline.sentence):
            hedged = hedges_description(words, inline.sentence.before, inline.sentence.after)
            self.described[inline] = [
                over(fact, ranges)
                for line in self.lines(inline)
                for subject, ranges in _subjects(line)
                for fact in self.declarations.describe(subject, words, self._dimensions, hedged)
            ]
        if not inline.sentence.is_hedged:
            for subject in (subject for line in self.lines(inline) for subject, _ in _subjects(line)):
                for fact in said_of(subject, words, inline.sentence, self._formula):
                    if (
                        fact.op != "independent"
                        or subject in self.declarations.random
                        or _has_a_law(self.lines(inline))
                    ):
                        self.described.setdefault(inline, []).append(fact)

    def _formula(self, number: int) -> Term | None:
        """The expression in the inline formula with this number."""
        passage = self.passage(number) if self.passages[0].number <= number <= self.passages[-1].number else None
        lines = self.lines(passage) if passage else []
        term = lines[0].whole.term if len(lines) == 1 and lines[0].whole else None
        return term if term and not term.has(("rel",)) else None

    def _dimensions(self, number: int) -> tuple[Term, ...]:
        """The sizes in a formula such as `n × p`, or the n of "n-dimensional"."""
        if (term := self._formula(number)) is None:
            return ()
        passage = self.passage(number)
        if term.op == "mul" and len(term.args) == 2 and ("times" in passage.piece.text or "×" in passage.piece.text):
            return term.args
        return (term,) if passage.sentence.after.startswith(("-dim", "-vector")) else ()

    def apart(self, term: Term) -> Term:
        """The term with each density a function of its own, and each derivative written out."""
        if not (self._derivatives or term.has(("apply",))):
            return term
        term = self._densities.apart(with_gradients(exchanged(term, self._estimates)))
        return self._evaluations.apart(with_derivatives(term, self._derivatives))

    def formulas_in(self, words: str) -> Iterator[Passage]:
        numbers = map(int, FORMULA.findall(words))
        return (self.passage(at) for at in numbers if self.passages[0].number <= at <= self.passages[-1].number)

    def names_a_ring(self, passage: Passage) -> bool:
        """Whether a formula's sentence mentions such a thing as ℤ₅."""
        others = self.formulas_in(f"{passage.sentence.before} {passage.sentence.after}")
        return any(_FINITE_RING.search(other.piece.text) for other in others)

    def said_in(self, words: str) -> list[Term]:
        """What the inline formulas among the words say."""
        lines = (line for passage in self.formulas_in(words) for line in self.lines(passage))
        return [line.said for line in lines if line.said and line.states]

    def ranges(self, number: int) -> dict[Term, Term]:
        """The values that a formula, or another in its sentence, gives to indices."""
        sentence = self.passage(min(number, self.passages[-1].number)).sentence
        return ranges_in(self.said_in(f"{sentence.before} {sentence.after} ${number}$"))

    @property
    def end(self) -> tuple[int, int]:
        """A place after its last formula, and before the next section's first."""
        return self.passages[-1].number + 1, -2

    def has_bare(self, function: Term) -> bool:
        """Whether a function's letter also stands without arguments, or with a prime."""
        return function in self.symbols or function in self.dependences

    @cached_property
    def dependences(self) -> dict[Term, tuple[Term, ...]]:
        return dependences(map(self.apart, self.terms if self._derivatives else self._having(("diff",))))

    @cached_property
    def sample_sizes(self) -> dict[str, Term]:
        sizes = {
            name_of(head): rows
            for head, (rows, columns) in self.sizes.items()
            if columns is ONE and head in self.declared
        }
        return sizes | sample_sizes(self._all)

    @cached_property
    def count(self) -> Term:
        """Where sums without limits are likeliest to end."""
        limits = Counter(limit for term in self.terms for limit in ordered(counts(term)) if limit.op == "sym")
        limits = limits or Counter(end for _, end in self._ranges.values() if end in self.symbols)
        usual = [symbol for symbol in map(sym, "nN") if symbol in self.symbols]
        return limits.most_common(1)[0][0] if limits else usual[0] if len(usual) == 1 else fresh(sym("n"), self.symbols)

    @cached_property
    def _ranges(self) -> dict[Term, Limits]:
        """For each index and family to which the section gives one range or size, its limits."""
        said = [line.said for layout in _layouts(self.passages) for line in self._lines[layout] if line.said]
        for passage in self.passages:
            with suppress(ParseError):
                said += [passage.argument.read(self.notation).term] if passage.argument else []
        vectors = {head.name: rows for head, (rows, columns) in self.declarations.sizes.items() if columns is ONE}
        sized = {
            use.head: vectors.get(use.name, ONE) for use in self.members if use.head not in self.declarations.sizes
        }
        return {head: (ONE, rows) for head, rows in sized.items() if rows.op == "sym"} | stated_ranges(said, self.bound)

    def with_limits(self, term: Term, end: Term | None, facts: Iterable[Term] = ()) -> Term:
        if not lacks_limits(term):
            return term
        end = end or self.count
        ranges = {name: (low, end if high is self.count else high) for name, (low, high) in self._ranges.items()}
        return with_limits(term, end, (*facts, *self._having(("forall",))), ranges)

    def has_unlike_sums(self, claim: Term) -> bool:
        """Whether it sums one family without limits over two indices that have different ranges."""
        if not lacks_limits(claim) or len(set(self._ranges.values())) < 2:
            return False
        totals = self.with_limits(claim, None).find(("sum", "prod"))
        ends = {(use.head, one.args[2:]) for one in totals for use in one.find(("idx",)) if use.args == one.args[:1]}
        return len(ends) > len(dict(ends))

    @cached_property
    def operators(self) -> frozenset[Term]:
        """Letters such as the d of `d(PV)`, which are read as factors but only ever stand before something."""
        found = self.symbols & _OPERATORS
        for part in parts(self._all)[1:] if found else ():
            found = found.difference(part.args[-1:] if part.op == "mul" else part.args)
        return found.difference(self.terms)

    @cached_property
    def named_alone(self) -> set[Term]:
        """What its inline formulas are, where they state nothing."""
        lines = (line for one in self.passages if one.piece.kind is Kind.INLINE for line in self.lines(one))
        return {line.whole.term for line in lines if line.whole and line.whole.term}

    def compares_sizes(self, passage: Passage) -> bool:
        """Whether a formula's sentence has one such as `N ≫ 1`."""
        return any(_FAR_APART.search(other.piece.text) for other in self.formulas_in(passage.sentence.before))

    @cached_property
    def estimated(self) -> set[Term]:
        """The symbols that it also has with a hat or a star."""
        marked = (symbol for symbol in self.symbols if symbol.op == "sym" and re.search(r"hat|\*|star", symbol.name))
        return {sym(plain_name(symbol)) for symbol in marked} & self.symbols

    @cached_property
    def bound(self) -> set[Term]:
        return {variable for part in self._all.find(tuple(SCOPES)) for variable in part.bound}

    @cached_property
    def members(self) -> set[Term]:
        """Each member of a family, as it is written."""
        return set(self._all.find(("idx",)))

    def subscripted(self) -> Iterator[tuple[str, str]]:
        """Each letter with each subscript, once for each side in which it stands."""
        return (spelling(part) for side in self._sides for part in parts(side) if subscript(part))

    @property
    def _sides(self) -> Iterator[Term]:
        lines = (line for passage in self.passages for line in self.lines(passage))
        return (side.term for line in lines for side in (*line.sides, line.whole) if side and side.term)

    @cached_property
    def first_uses(self) -> dict[Term, int]:
        """The number of the first formula that has each symbol."""
        uses = ((passage.number, line) for passage in reversed(self.passages) for line in self.lines(passage))
        return {symbol: number for number, line in uses for term in line.terms for symbol in term.free}

    @cached_property
    def mentions(self) -> Counter[Term]:
        """In how many sides, and other formulas, each symbol is free."""
        return Counter(symbol for side in self._sides for symbol in side.free)


def _has_a_law(lines: list[Line]) -> bool:
    return any(term.has(("distributed",)) for line in lines for term in line.terms)


def _subjects(line: Line) -> Iterator[tuple[Term, dict[Term, Term]]]:
    """The symbols that the words around an inline formula describe, with the ranges of their indices."""
    term = line.whole.term if line.whole else line.sides[0].term
    for part in conjuncts(term) if term else ():
        core = unquantified(part)
        if core.op == "tuple":
            subjects, ranges = members(core.args)
        else:
            subjects = list(core.args[:1] if core.is_a("member", "distributed", "rel") else (core,))
            ranges = {one.args[0]: one.args[2] for one in part.find(("forall",)) if len(one.args) > 2}
        yield from ((one, ranges) for one in subjects if one.is_a("sym", "idx") and not one.has(("apply",)))
