"""What a sheet asserts, apart from how it argues: its labelled results and its definitions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model import Reading, Step
from ..terms import Context, Definition, Term


def statement_of(step: Step) -> Term | None:
    """The step as written, or else its likeliest reading: neither changes with the verdict."""
    return step.written or (step.readings[0].claim if step.readings else None)


def relation_of(statement: Term) -> str | None:
    if statement.is_a("rel", "similar"):
        return str(statement.data)
    return statement.op if statement.is_a("implies", "iff") else None


def given_to(reading: Reading) -> list[Term]:
    """The facts and equations that were gathered from a page's text, and that no step checks."""
    return [*reading.inferred, *(lemma.statement for lemma in reading.lemmas if lemma.step is None)]


def labelled_chains(steps: Sequence[Step]) -> Iterator[tuple[str, list[int]]]:
    """Each label, with the positions of its chain: up to its own step, or to the end if no other label follows."""
    following = {step.previous: position for position, step in enumerate(steps)}
    for position, step in enumerate(steps):
        if step.label is None:
            continue
        rest = [position]
        while rest[-1] in following and steps[following[rest[-1]]].label is None:
            rest.append(following[rest[-1]])
        if rest[-1] in following:
            if steps[following[rest[-1]]].label == step.label:
                continue
            del rest[1:]
        chain = rest[::-1]
        while (before := steps[chain[-1]].previous) is not None:
            chain.append(before)
        yield step.label, chain[::-1]


def ends_of(chain: Sequence[Step]) -> list[Term]:
    """The chain's first and last sides, under each of its relations that is weaker than equality or equivalence."""
    statements = [statement for statement in map(statement_of, chain) if statement]
    if not statements or not all(map(relation_of, statements)):
        return statements
    weaker = [statement for statement in statements if relation_of(statement) not in ("=", "iff")] or statements[:1]
    ends = (statements[0].args[0], statements[-1].args[1])
    return list(dict.fromkeys(statement.with_args((*ends, *statement.args[2:])) for statement in weaker))


def definitions_in(steps: Sequence[Step]) -> tuple[Definition, ...]:
    contexts = (step.readings[0].context for step in steps if step.readings)
    return tuple(dict.fromkeys(definition for context in contexts for definition in context.definitions))


def definitions_behind(statements: Sequence[Term], chain: Sequence[Step]) -> tuple[Definition, ...]:
    return Context(definitions_in(chain)).relevant(*statements).definitions
