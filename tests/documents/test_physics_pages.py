"""What a page of physics shows in one place, and a step needs in another."""

import pytest

from stepcheck.checking.sheet import check_steps
from stepcheck.documents import read_document


@pytest.fixture
def last(tmp_path):
    """The outcome of the last step on a page of these paragraphs."""

    def check(*paragraphs):
        (tmp_path / "page.md").write_text("\n\n".join(paragraphs), "utf-8")
        return check_steps(read_document(tmp_path / "page.md")).outcomes[-1]

    return check


def test_names_in_a_commutator_do_not_commute_further_on(last):
    square = "$$ (x + p)^2 = x^2 + 2 x p + p^2 $$"
    assert last(square).verdict == "proved"
    assert last(r"$$ [x, p] = i \hbar $$", "## Later", square).verdict == "open"


def test_a_stated_commutator_is_used(last):
    given = r"Suppose that $$ [a, a^\dagger] = 1 $$"
    assert last(given, r"$$ a^\dagger a a = (a a^\dagger - 1) a $$").verdict == "proved"


def test_a_slip_in_a_cross_product_is_named(last):
    outcome = last(r"$$ (2\hat{i} + 3\hat{j}) \times (\hat{i} - \hat{k}) = -3\hat{i} - 2\hat{j} - 3\hat{k} $$")
    assert outcome.verdict == "refuted"
    assert outcome.slip == "sign"


def test_a_lagrangian_is_differentiated_in_its_velocity(last):
    lagrangian = r"Let $L = \frac12 m \dot{q}^2 - \frac12 k q^2$."
    assert last(lagrangian, r"$$ \frac{d}{dt} \frac{\partial L}{\partial \dot{q}} = m \ddot{q} $$").verdict == "proved"


def test_a_hat_is_an_estimate_where_nothing_shows_an_axis(last):
    assert last(r"$$ \hat{y} \cdot (\hat{x} + 1) = \hat{x} \hat{y} + \hat{y} $$").verdict == "proved"
