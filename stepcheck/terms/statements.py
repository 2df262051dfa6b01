"""The parts of a statement: its quantifiers, its indices, and what it says to be random."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set

from .operators import Op
from .tree import Term, node, ordered, sym, value_of

AVERAGES: tuple[Op, ...] = ("expect", "variance", "covariance", "probability")
#: The statements that make their subject random.
DECLARATIONS: tuple[Op, ...] = ("random", "distributed", "independent", "iid")
#: The facts that elaboration adds to guide the engines. None is a hypothesis of a proof.
NOTES: tuple[Op, ...] = ("perhaps", "integrable", "depends", "densities", "counts")


def unquantified(statement: Term) -> Term:
    while statement.op == "forall":
        statement = statement.args[1]
    return statement


def conclusion_of(statement: Term) -> Term:
    """What a statement says where its quantifiers and premises apply."""
    return conclusion_of(statement.args[1]) if statement.is_a("forall", "implies") else statement


def quantifiers(statement: Term) -> list[Term]:
    """The `forall` nodes in front of a statement, outermost first."""
    return [statement, *quantifiers(statement.args[1])] if statement.op == "forall" else []


def quantified_like(model: Term, statement: Term) -> Term:
    """The statement under those of the model's quantifiers whose variables it has."""
    if model.op != "forall":
        return statement
    inner = quantified_like(model.args[1], statement)
    return model.with_args((model.args[0], inner, *model.args[2:])) if model.args[0] in inner.free else inner


def indices_of(member: Term) -> tuple[Term, ...]:
    """Of a member of a family, or of an entry of a matrix."""
    return member.args[member.op == "entry" :]


def family_of(member: Term) -> Term:
    return member.args[0] if member.op == "entry" else member.head


def index_symbols(term: Term) -> set[Term]:
    """The symbols that occur in an index."""
    indices = (index for member in term.find(("idx", "entry")) for index in indices_of(member))
    return {symbol for index in indices for symbol in index.free if symbol.op == "sym"}


def shift_of(index: Term, symbol: Term) -> int | None:
    """The whole number c, if the index is `symbol + c`."""
    if index is symbol:
        return 0
    others = [value_of(arg) for arg in index.args if arg is not symbol] if index.op == "add" else []
    whole = [int(value) for value in others if value is not None and value.denominator == 1]
    return sum(whole) if whole and len(whole) == len(index.args) - 1 == len(others) else None


def generalised(statement: Term) -> Term:
    """The statement under an implicit quantifier for each free symbol of an index. Elaboration settles its range."""
    if statement.op == "iid" or not statement.has(("idx", "entry")):
        return statement
    for index in reversed(ordered(index_symbols(statement) & statement.free)):
        statement = node("forall", index, statement, data=True)
    return statement


def for_every_member(head: Term, statement: Callable[[Term], Term]) -> Term:
    """A statement about a symbol, about every member of a family, or about every value of a function."""
    if head.op == "sym":
        return statement(head)
    indices = [sym(f"#{place}") for place in range(len(head.signature.marks))]
    body = statement(node("apply" if "(" in head.signature.marks else "idx", *indices, data=head.signature))
    for index in indices:
        body = node("forall", index, body)
    return body


def is_in(group: Term, member: Term) -> Term:
    return node("member", member, group)


def is_statement(term: Term) -> bool:
    """Whether what is given in a conditional average is an event, and not a variable."""
    return term.is_a("rel", "member", "and", "or", "const", "occurs")


def operands_and_givens(average: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    count = 2 if average.op == "covariance" else 1
    return average.args[:count], average.args[count:]


def items_of(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "tuple" else (term,)


def random_subjects(declaration: Term) -> Iterator[Term]:
    """What one of the `DECLARATIONS` says to be random."""
    sides = declaration.args[:1] + declaration.args[2:] if declaration.op == "distributed" else declaration.args
    for side in sides:
        yield from items_of(side.args[0] if side.op == "rel" else side)


def random_heads(facts: Iterable[Term]) -> frozenset[Term]:
    """The symbols and families that the facts declare to be random. After elaboration, nothing else is."""
    subjects = (one for fact in facts for part in fact.find(DECLARATIONS) for one in random_subjects(part))
    return frozenset(subject.head for subject in subjects if subject.is_a("sym", "idx"))


def varies(term: Term, random: Set[Term]) -> bool:
    """Whether a term is random. An average is not, unless it is given a variable."""
    if random.isdisjoint(term.free):
        return False
    if term.op in AVERAGES:
        return any(not is_statement(given) for given in operands_and_givens(term)[1])
    return term.head in random or any(varies(arg, random) for arg in term.args)


def varied_by(term: Term) -> frozenset[Term]:
    """The symbols and families that an operator varies."""
    if term.is_a("diff", "antiderivative", "similar"):
        variables = term.args[2:] if term.op == "similar" else term.args[1:]
        bases = (variable.args[0] if variable.is_a("pow", "entry") else variable for variable in variables)
        return frozenset(base.head for base in bases) or term.free
    return frozenset(term.bound)


def of_unknown_kind(symbol: Term) -> Term:
    """That something was assumed of the symbol which could not be read, so it may be no real number."""
    return node("opaque", symbol, data=r"#1 \text{ as assumed}")
