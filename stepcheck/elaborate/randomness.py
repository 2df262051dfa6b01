"""What is random, and on which symbols each distribution depends.

A name is random if a fact says so or states its moment, or if an equation gives it in terms of what is. A name that
only looks random is taken to be so. That is safe for a proof, since a constant is a random variable too.
"""

from __future__ import annotations

from collections.abc import Set

from ..terms import ZERO, Context, Term, node, ordered, replace
from ..terms.allusions import subscripts
from ..terms.shapes import Shapes
from ..terms.statements import (
    AVERAGES,
    DECLARATIONS,
    for_every_member,
    index_symbols,
    is_statement,
    operands_and_givens,
    random_heads,
    random_subjects,
    unquantified,
    varies,
)
from . import spelling
from .problem import Problem, Refusal


def refuse_varied_laws(claim: Term, context: Context) -> None:
    """A defined function is not applied at another value of a parameter that a random variable in it has."""
    laws = [fact.args for fact in context.facts if fact.op == "distributed" and len(fact.args) == 2]
    sources = (claim, *(definition.value for definition in context.defined.values())) if laws else ()
    for use in (part for source in sources for part in source.walk() if part.head in context.defined):
        pairs = zip(context.defined[use.head].name.args, use.args, strict=True)
        varied, inside = {name for name, arg in pairs if name is not arg}, context.closure(use.free)
        if any(subject.head in inside and varied & context.closure(law.free) for subject, law in laws):
            raise Refusal("a parameter is varied, but the distribution is stated for one value of it only")


def fix_randomness(problem: Problem) -> None:
    if not problem.find((*AVERAGES, *DECLARATIONS)):
        return
    facts = [*problem.stated, *problem.premises]
    declared = random_heads(problem.stated)
    found = _Inference(problem, facts)
    for head in ordered(found.random - declared):
        problem.add(for_every_member(head, lambda member: node("random", member)))
    if guessed := ordered(found.guessed):
        problem.no_counterexample = f"it is not stated whether {spelling.letter(guessed[0])} is random"
    for name in problem.claim.free - found.stated - found.random:
        if name.op == "sym" and not found.random.isdisjoint(subscripts(name)):
            problem.no_counterexample = f"it is not stated what {name.name} is"  # as μ_X, which may be the mean of X
    links = [fact for fact in problem.supposed if fact in problem.facts or not fact.has(("diff",))]
    for head in ordered(found.random):
        if parameters := ordered(_parameters(head, links, found.random)):
            problem.add(node("depends", head, *parameters))


def _variables(term: Term) -> set[Term]:
    """The free symbols and families of a term, other than its indices."""
    heads = {part.head for part in term.find(("sym", "idx"))}
    return (heads & term.free) - index_symbols(term)


class _Inference:
    def __init__(self, problem: Problem, facts: list[Term]) -> None:
        self.random = set(random_heads((problem.claim, *facts)))
        self.guessed: set[Term] = set()
        self.matrices = Shapes(facts).declared.keys()
        #: The names of which a fact speaks outside every average, and which are constants unless it makes them random.
        self.stated = frozenset().union(*(fact.free for fact in problem.stated if not fact.has(AVERAGES)))
        stated = [part for fact in facts for part in fact.find(AVERAGES)]
        claimed = problem.claim.find(AVERAGES)
        for average in (*stated, *claimed):
            bare = {part.head for part in average.args if part.is_a("sym", "idx")}
            unknown = _variables(average) - self.stated
            if average.op != "probability" or is_statement(average.args[0]):
                self.random |= bare if average in stated else set(filter(spelling.looks_random, bare & unknown))
                self.random |= {name for name in unknown if spelling.is_surely_random(name) and name.name[0] in "XYZ"}
        for declaration in (part for fact in facts for part in fact.find(DECLARATIONS)):
            for formula in random_subjects(declaration):
                self._something_in(formula, sure=len(_variables(formula)) == 1)
        equations = [fact for fact in map(unquantified, facts) if fact.relation == "="]
        self._spread(equations)
        for average in (*stated, *claimed):
            if average.op != "probability" or is_statement(average.args[0]):
                self._under(average, average in stated)
        self._spread(equations)

    def _guess(self, names: Set[Term]) -> None:
        self.guessed |= names - self.random
        self.random |= names

    def _likeliest(self, names: Set[Term]) -> set[Term]:
        """The names that are meant to be random, if one of them must be."""
        capitals = {name for name in names if name not in self.matrices and spelling.looks_random(name)}
        return capitals or set(filter(spelling.looks_observed, names))

    def _something_in(self, formula: Term, sure: bool = False) -> None:
        if self.random.isdisjoint(formula.free):
            if not (names := _variables(formula)) or (formula.has(("apply",)) and not self._likeliest(names)):
                raise Refusal("a random function is not understood; use a family, such as X_t")
            self.random |= names if sure else set()
            self._guess(self._likeliest(names) or names)

    def _under(self, average: Term, is_stated: bool) -> None:
        """Nobody assumes anything of the average of a constant."""
        operands = node("tuple", *operands_and_givens(average)[0])
        unknown = _variables(average) - self.stated - self.random
        if is_stated and operands.free:
            self._something_in(operands)
        elif self.random.isdisjoint(operands.free):
            self._guess(
                self._likeliest(unknown)
                if self.random
                else {*filter(spelling.looks_random, unknown), *self._likeliest(unknown)}
            )
            if any(map(spelling.looks_random, operands.find(("apply",)))) and self.random.isdisjoint(operands.free):
                raise Refusal("a random function is not understood; use a family, such as X_t")
        indexed = (name for name in unknown if any(map(spelling.is_capital, subscripts(name))))
        if self.random.isdisjoint(operands.free) and any(indexed):
            raise Refusal("a subscript may be a random index; write the family with an index such as i too")
        beside = {name for name in unknown if any(spelling.goes_with(name, other) for other in self.random)}
        self._guess(beside.union(filter(spelling.is_surely_random, unknown)))

    def _spread(self, equations: list[Term]) -> None:
        """An equation such as z = (x − μ)/σ has a second random name, or else it would make z constant."""
        before = None
        while self.random != before:
            before = set(self.random)
            for equation in (one for one in equations if varies(one, self.random)):
                subject, others = equation.args[0], _variables(equation) - self.random
                if subject.head in others:
                    self.random.add(subject.head)
                elif not equation.has(AVERAGES) and (
                    len(self.random & equation.free) == 1 or spelling.is_noise(subject)
                ):
                    other_side = equation.args[1].head
                    self.random |= {name for name in others if name is other_side and spelling.looks_random(name)}
                    if len(self.random & equation.free) == 1 or spelling.is_noise(subject):
                        self._guess(self._likeliest(others) or (others if equation.args[1].free else set()))
                self._guess({name for name in others - self.matrices if spelling.looks_random(name)})


def _arguments(fact: Term) -> set[Term]:
    return {arg for use in fact.find(("apply",)) for arg in use.args[:1]}


def _levels(fact: Term, random: Set[Term]) -> set[Term]:
    """The x of a condition X = x, and of an event whose probability the fact gives by a formula in x."""
    found: set[Term] = set()
    for part in fact.find(("distributed", *AVERAGES)):
        found.update(*(given.free for given in part.args[1:] if is_statement(given)))
        if part.op == "probability":
            found |= part.free & replace(fact, {part: ZERO}).free
    return found - random


def _parameters(head: Term, facts: list[Term], random: Set[Term]) -> set[Term]:
    """The constants that laws, equations and bounds link to a random variable."""
    links = []
    for fact in facts:
        body = unquantified(fact)
        if not body.is_a("iid", "independent") and (body.relation == "=" or not random.isdisjoint(fact.free)):
            links.append((fact.free & body.free) - _levels(fact, random))
        named = (
            *(name for name in fact.free if name.op == "head"),
            *(law.args[1] for law in fact.find(("distributed",))),
        )
        links += (fact.free.union(subscripts(name)) - _arguments(fact) for name in named if subscripts(name))
    reached = {head}
    while new := [link for link in links if link & reached and link - reached]:
        reached = reached.union(*new)
    return reached - {head}
