"""Tests made from tables of cases. A case is a claim and then its assumptions."""

import pytest

from stepcheck.printing import plain


def each_is(expected, cases):
    """A test that the prover gives each case this verdict."""

    @pytest.mark.parametrize("case", cases, ids=" ; ".join)
    def test(verdict, case):
        assert verdict(*case) == expected

    return test


def each_names_its_conditions(rows):
    """A test that the prover asks for just the conditions that stand before each case."""

    @pytest.mark.parametrize(("conditions", "case"), [(row[0], row[1:]) for row in rows], ids=str)
    def test(attempt, conditions, case):
        assert [plain(condition) for condition in attempt(*case).conditions] == conditions

    return test
