"""Print docs/laws.md, from the table of laws."""

from stepcheck.laws import procedures, table

INTRODUCTION = """\
# Laws

A proof names the laws that it needed, and `stepcheck verify -v` shows them. This page lists them all. `make laws`
writes it from `stepcheck/laws/`, which the prover reads too.

## The table

The prover applies each of these as it is written. It finds values for the letters, and then proves the conditions, or
reports them as conditions of the step. What stands under "where" is how it recognises the law. Each law
is applied only where both its sides are defined.
"""
PROCEDURES = """\
## Procedures

These are code. Each statement gives the simplest case of what the code does.
"""


def _formulas(texts):
    """GitHub's backticks keep Markdown out of a formula, and a bar would end the cell."""
    return ", ".join("$`" + text.replace(r"\|", r"\Vert ").replace("|", r"\vert ") + "`$" for text in texts)


def _tables(topics, *headings):
    for topic, laws in topics.items():
        rows = [headings, ["---"] * len(headings)]
        rows += [[law.name, *map(_formulas, ([law.statement], law.conditions, law.where))] for law in laws]
        yield f"### {topic}\n\n" + "".join(f"| {' | '.join(row[: len(headings)])} |\n" for row in rows)


def page():
    laws = _tables(table(), "Law", "Statement", "If", "Where")
    return "\n".join((INTRODUCTION, *laws, PROCEDURES, *_tables(procedures(), "Law", "Statement")))


if __name__ == "__main__":
    print(page(), end="")
