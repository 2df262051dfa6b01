"""What depends on what. A derivative, integral, limit or optimum holds the other symbols fixed only if it may."""

from __future__ import annotations

from ..terms import INFINITY, Context, Op, Term, apply, node, ordered, substitute
from ..terms.shapes import Shapes
from ..terms.statements import AVERAGES, random_heads, unquantified, varied_by, varies
from . import spelling
from .kinds import complex_heads
from .problem import Problem, Refusal
from .sizes import bounds_on

_VARYING: tuple[Op, ...] = (
    *("diff", "antiderivative", "integral", "integral_over", "limit", "optimum", "similar"),
    *("sum", "prod", "sum_over", "prod_over"),
)
_COUNTING: tuple[Op, ...] = ("sum", "prod", "sum_over", "prod_over")


def fix_dependence(problem: Problem) -> None:
    if problem.claim.has(_VARYING):
        _make_functions(problem)
        problem.claim = _Dependence(problem).resolved(problem.claim)


def _make_functions(problem: Problem) -> None:
    """Whoever writes dy/dx means that y is a function of x, unless y is itself a variable of a partial derivative."""
    derivatives = problem.find(("diff",))
    variables = frozenset().union(*(varied_by(part) for part in derivatives))
    arguments: dict[Term, dict[Term, None]] = {}
    for part in derivatives:
        body, variable = part.args
        while body.op == "diff":
            body = body.args[0]
        if body.op == "sym" and body not in variable.free and not (body in variables and part.style == "partial"):
            arguments.setdefault(body, {})[variable] = None
    given = {fact.args[0] for fact in problem.stated if fact.relation == "="}
    for name, of in arguments.items():
        if name in given or name not in problem.claim.free:
            continue
        plain = all(x.op == "sym" for x in of) and Shapes(problem.facts).declared.keys().isdisjoint((name, *of))
        bound = any(name in part.bound for part in problem.find(_VARYING))
        if name in variables or bound or not plain or name in random_heads(problem.facts):
            raise Refusal("it is not known how the differentiated symbol depends on the variable")
        problem.rewrite(Context().define(name, apply(name.name, *ordered(of))).unfold)
        problem.no_counterexample = "it is not stated how one symbol depends on another"


class _Dependence:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.equations = [
            fact
            for fact in problem.supposed
            if unquantified(fact).relation == "=" and not fact.has((*AVERAGES, "optimum"))
        ]
        self.premises = set(problem.premises)
        #: The symbols in which partial derivatives are taken vary independently.
        self.coordinates = {part.args[1] for part in problem.find(("diff",)) if part.style != "d"}

    def resolved(self, term: Term) -> Term:
        """The term with a formula for each symbol that varies with the variable of an operator."""
        if not term.has(_VARYING):
            return term
        if term.op in _VARYING:
            term = self._operator(term)
        return term.with_args(map(self.resolved, term.args))

    def _operator(self, term: Term) -> Term:
        variables = varied_by(term)
        places = (0, 1) if term.op == "similar" else (0,) if term.is_a("diff", "antiderivative") else (1,)
        if term.op in _COUNTING and not self.equations:
            return term
        fixed = frozenset().union(*(arg.free for arg in term.args[2:])) if term.op != "similar" else frozenset()
        if term.op == "diff" and term.style != "d":
            fixed = frozenset(self.coordinates)
        formulas = self._formulas(variables, fixed if term.op != "optimum" else frozenset())
        body = node("tuple", *(term.args[place] for place in places))
        if not formulas.keys().isdisjoint(body.free):
            if term.op in _COUNTING or (term.op == "diff" and not variables.isdisjoint(body.free)):
                self.problem.no_counterexample = (
                    "an assumed equation may say only where to look, or may hold everywhere"
                )
            body = substitute(body, formulas)
            term = term.with_args(
                body.args[places.index(at)] if at in places else arg for at, arg in enumerate(term.args)
            )
        if term.op not in _COUNTING:
            self._check(term, body, variables, body.free - variables - (fixed if term.op != "optimum" else set()))
        elif not variables.isdisjoint(self._sizes_of(body)):
            raise Refusal("the size of a matrix depends on the variable")
        return term

    def _formulas(self, variables: frozenset[Term], fixed: frozenset[Term]) -> dict[Term, Term]:
        """The symbols that equations give in terms of the variables."""
        found: dict[Term, Term] = {}
        for _ in self.equations:
            for equation in (one for one in self.equations if one.op == "rel" and not one.has(("diff",))):
                for name, value in (equation.args, equation.args[::-1] if equation.args[0].args else equation.args):
                    value = substitute(value, found)
                    free = name.op == "sym" and name not in variables | fixed | value.free
                    if free and name not in found and not variables.isdisjoint(value.free):
                        found[name] = value
        return found

    def _sizes_of(self, body: Term) -> set[Term]:
        spaces = (fact.args for fact in self.problem.stated if fact.op == "member" and fact.args[1].op == "space")
        return {size for name, space in spaces if name in body.free for size in space.free}

    def _check(self, term: Term, body: Term, variables: frozenset[Term], others: frozenset[Term]) -> None:
        """Refuse the operator if one of the other symbols of its body may move with its variables."""
        if not variables.isdisjoint(self._sizes_of(body)):
            raise Refusal("the size of a matrix depends on the variable")
        if term.is_a("limit", "integral", "integral_over", "optimum") and not variables.isdisjoint(
            complex_heads(self.problem)
        ):
            raise Refusal("the variable is not a real number")
        if tied := ordered(others & self._tied(term, body, variables)):
            name = spelling.letter(tied[0])
            raise Refusal(f"an assumed equation may make {name} depend on the variable: make it a definition")
        if term.op == "limit":
            self._check_limit(term, others)
        if term.op == "diff":
            self._check_names(term, others)

    def _tied(self, term: Term, body: Term, variables: frozenset[Term]) -> set[Term]:
        """The symbols and families that equations link to the variables.

        An equation between the variable and data, such as μ = x̄, or a vanishing derivative, only says where to look.
        So does p = k/n, beside a partial derivative or as the claim's own premise, if the body has the variable.
        """
        is_local = term.is_a("diff", "similar", "optimum") and not variables.isdisjoint(body.free)
        links = []
        for equation in self.equations:
            left, right = unquantified(equation).args
            if equation.has(("diff",)) and not (left.op == "diff" and right.is_a("sym")):
                continue
            if left.op == "idx" and left.head not in variables and not variables.isdisjoint(right.free):
                links.append(equation.free)
            elif not (is_local and (equation.has(("idx",)) or self._locates(term, equation, variables))):
                links.append(frozenset(name for name in equation.free if name.op == "sym"))
        reached = set(variables)
        while new := [link for link in links if reached & link and not link <= reached]:
            reached = reached.union(*new)
        return reached

    def _locates(self, term: Term, equation: Term, variables: frozenset[Term]) -> bool:
        if term.op == "optimum":
            return equation.args[0] not in variables  # a constraint
        if equation in self.premises:
            return term.op == "diff" and (term.style != "d" or equation.args[0] in variables)
        return term.op == "diff" and term.style != "d" and len(equation.free - self.coordinates) != 1

    def _check_limit(self, limit: Term, others: frozenset[Term]) -> None:
        """Bounds and laws tie too: k/n need not tend to 0 if k ≥ n, nor X/n if X counts n trials."""
        variable, body, point = limit.args
        facts = [*self.problem.stated, *self.premises]
        for fact in map(unquantified, facts):
            if (
                fact.op == "rel"
                and variable in fact.free
                and not others.isdisjoint(fact.free)
                and not fact.has(("limit",))
            ):
                lower = [bound for relation, bound in bounds_on(variable, [fact]) if relation in (">", ">=", "!=")]
                if not (point is INFINITY and lower and variable not in lower[0].free) and point not in fact.args:
                    raise Refusal("an assumption ties another symbol to the variable of the limit")
        random = random_heads(facts)
        moving = {fact.args[0] for fact in self.problem.facts if fact.op == "depends" and variable in fact.args[1:]}
        if random and varies(body, moving):
            raise Refusal("a distribution depends on the variable of the limit")

    def _check_names(self, derivative: Term, others: frozenset[Term]) -> None:
        """x̄ may depend on xᵢ, and the matrix X on xᵢⱼ."""
        variable = derivative.args[1]
        if not variable.is_a("sym", "idx") or not spelling.has_subscript(variable):
            return
        for name in others:
            if spelling.is_mean(name) and spelling.letter(name) == spelling.letter(variable):
                raise Refusal("a mean that is not defined may depend on the variable")
            if spelling.may_be_entry(variable, name) and name in Shapes(self.problem.facts).declared:
                raise Refusal("the variable may be an entry of the matrix")
