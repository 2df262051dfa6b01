"""What depends on what. A derivative, integral, limit or optimum holds the other symbols fixed only if it may."""

from __future__ import annotations

from collections.abc import Collection

from ..terms import INFINITY, Context, Term, apply, conjuncts, node, ordered, rel, transform
from ..terms.allusions import differentiated, general_term
from ..terms.shapes import Shapes
from ..terms.statements import AVERAGES, NOTES, random_heads, unquantified, varied_by, varies
from . import spelling
from .complex_numbers import complex_heads
from .hidden import ANALYTIC, COUNTING, VARYING, refuse_hidden_variables
from .parts import body_of
from .problem import Problem, Refusal
from .sizes import bounds_on, sizes_in


def refuse_moved_definitions(claim: Term, context: Context) -> None:
    """Writing out f(2) holds fixed the other names in f(x), which an equation may give by x. And df(a)/dx is not 0."""
    for use in (part for part in claim.find(("apply", "idx")) if part.head in context.defined):
        definition = context.defined[use.head]
        varied = {name for name, arg in zip(definition.name.args, use.args, strict=True) if name is not arg}
        inside = context.closure(definition.value.free).difference(definition.name.args)
        for name, value in (fact.args for fact in context.facts if fact.relation == "="):
            if name in inside and varied & value.free:
                raise Refusal(f"an assumption may make {name.name} depend on an argument: make it a definition")
        moved = {name for name, arg in zip(definition.name.args, use.args, strict=True) if name not in arg.free}
        if any(body is use and x in moved for body, x in (part.args for part in claim.find(("diff",)))):
            raise Refusal("it may be the derivative at a point, or the derivative of a value")


def fix_dependence(problem: Problem, context: Context) -> None:
    if not problem.find(VARYING):
        return
    claimed = problem.claim.free
    refuse_hidden_variables(problem)
    _refuse_total_beside_partial(problem.claim)
    _make_functions(problem)
    dependence = _Dependence(problem, context, set(claimed - problem.claim.free))
    problem.claim = dependence.resolved(problem.claim)
    facts = []
    for fact in problem.facts:
        try:
            facts.append(fact if fact.op in NOTES else _with_moving_bodies(dependence.resolved(fact)))
        except Refusal as refusal:  # the claim may do without this fact
            problem.no_counterexample = str(refusal)
    problem.facts = tuple(facts)


def _refuse_total_beside_partial(claim: Term) -> None:
    """Whoever writes both df/dx and ∂f/∂x lets something else in f move under the first alone."""
    slopes = claim.find(("diff",))
    totals = {slope.args for slope in slopes if slope.style == "d"}
    for body, variable in (slope.args for slope in slopes if slope.style == "partial" and slope.args in totals):
        if body.op == "sym" or any(name.op == "sym" for name in body.free - variable.free):
            raise Refusal("it is not stated what moves under the total derivative, and not under the partial one")


def _with_moving_bodies(fact: Term) -> Term:
    """Whoever assumes F = d(mv)/dt does not take m and v for constants."""
    for body, variable in (part.args for part in fact.find(("diff",))):
        if body.free and variable.free.isdisjoint(body.free) and not body.has(AVERAGES):
            raise Refusal("an assumption differentiates symbols that are not known to depend on the variable")
    return fact


def _is_unexplained(member: Term, variable: Term) -> bool:
    """Whether the derivative of yᵢ is in a variable that is not of its family, nor the vector of the family."""
    return member.head not in variable.free and not spelling.may_be_entry(member, variable)


def _make_functions(problem: Problem) -> None:
    """Whoever writes dy/dx means that y is a function of x, unless both are axes and this is no link of a chain rule.

    It is then a function of each variable that is varied around it, as the ρ of ∂ρ/∂t + ∂(ρu)/∂x is of t and x.
    """
    derivatives = problem.find(("diff",))
    variables = frozenset().union(*(varied_by(part) for part in derivatives))
    factors = ([arg for arg in product.args if arg.has(("diff",))] for product in problem.find(("mul",)))
    chained = {slope for group in factors if len(group) > 1 for slope in group}
    arguments: dict[Term, dict[Term, None]] = {}
    for part in derivatives:
        body, variable = part.args
        while body.op == "diff":
            body = body.args[0]
        if body.op == "idx" and _is_unexplained(body, variable):
            raise Refusal("it is not known how the differentiated symbol depends on the variable")
        are_axes = part.style == "partial" and body in variables and all(map(spelling.is_coordinate, (body, variable)))
        if body.op == "sym" and body not in variable.free and (not are_axes or part in chained):
            arguments.setdefault(body, {})[variable] = None
    given = {fact.args[0] for fact in problem.stated if fact.relation == "="}
    operators = problem.find((*ANALYTIC, "limit"))
    for name, of in sorted(arguments.items(), key=lambda item: item[0] in given):
        if name in given:
            _write_out(problem, name, of)
            continue
        around = (x for part in operators if name in body_of(part).free for x in ordered(varied_by(part)))
        of |= dict.fromkeys(x for x in around if all(x not in own.free for own in of))
        plain = all(x.op == "sym" for x in of) and Shapes(problem.facts).declared.keys().isdisjoint((name, *of))
        bound = any(name in part.bound for part in problem.find(VARYING))
        if name in variables or bound or not plain or name in random_heads(problem.facts):
            raise Refusal("it is not known how the differentiated symbol depends on the variable")
        problem.rewrite(Context().define(name, apply(name.name, *ordered(of))).unfold)
        problem.no_counterexample = "it is not stated how one symbol depends on another"


def _write_out(problem: Problem, name: Term, variables: Collection[Term]) -> None:
    """Put the formula for y into each derivative of y. A formula that does not reach the variable says too little."""
    formulas = _formulas(problem, frozenset(variable for each in variables for variable in each.free), frozenset())
    inside = formulas.unfold(name).free
    circular = any(fact.relation == "=" and fact.args[0] in inside and name in fact.free for fact in problem.stated)
    if name not in formulas.defined or circular:
        raise Refusal(f"it is not known how {name.name} depends on the variable")

    def written_out(part: Term) -> Term:
        return (
            part.with_args((formulas.unfold(name), part.args[1]))
            if part.op == "diff" and part.args[0] is name
            else part
        )

    problem.rewrite(lambda term: transform(term, written_out))


def _formulas(problem: Problem, variables: frozenset[Term], fixed: frozenset[Term]) -> Context:
    """The symbols that equations give in terms of the variables, as definitions."""
    equations = [fact for fact in problem.supposed if fact.relation == "=" and not fact.has(("diff", *AVERAGES))]
    found = Context()
    for equation in equations * len(equations):
        name, value = equation.args[::-1] if equation.args[0].args else equation.args
        value = found.unfold(value)
        if (
            name.op == "sym"
            and name not in {*variables, *fixed, *value.free, *found.defined}
            and variables & value.free
        ):
            found = found.define(name, value)
    return found


def _names_in(fact: Term) -> frozenset[Term]:
    """Its free names. An equation such as m = E[Xₖ] may be a name for one member, and so has its index too."""
    body = unquantified(fact)
    return body.free if body.relation == "=" and body.args[0].op == "sym" else fact.free


def _as_if_unqualified(fact: Term) -> Term:
    """`y = x² for x > 0` and `y = x² for all x` tie y to x as `y = x²` does."""
    if fact.op == "forall" and not fact.has(("idx", "entry", "apply")):
        return _as_if_unqualified(fact.args[1])
    qualified = fact.op == "implies" and all(part.relation != "=" for part in conjuncts(fact.args[0]))
    return _as_if_unqualified(fact.args[1]) if qualified else fact


def _gives_a_symbol(statement: Term) -> bool:
    return statement.relation == "=" and statement.args[0].op == "sym"


def _leaves_room(statement: Term) -> bool:
    """A bound lets one symbol move while the others stay, and so does a law. A curve does not, nor does ρ ∼ 1/r."""
    if statement.op == "member":
        subject, group = statement.args
        return group.op == "space" or (group.op != "finite" and subject.op != "tuple")
    if statement.op == "distributed":
        return statement.args[1].has(("law", "apply")) or not statement.args[1].is_a("add", "mul", "div", "pow", "call")
    return statement.op == "implies" or statement.relation in ("<", "<=", ">", ">=", "!=")


class _Dependence:
    def __init__(self, problem: Problem, context: Context, written_out: set[Term]) -> None:
        self.written_out = written_out
        self.problem, self.facts = problem, list(map(_as_if_unqualified, problem.supposed))
        varied = frozenset().union(*map(varied_by, problem.claim.find(("diff", "limit"))))
        defined = (name for name in ordered(varied & context.defined.keys()) if name.op == "sym")
        self.definitions = [rel("=", name, context.unfold(name)) for name in defined]
        self.premises = set(problem.premises)
        self.formulas = [(one.name, one.value) for one in context.defined.values()]
        self.formulas += ((one.args[0], one.args[1]) for one in problem.equations)
        self.functions = [one.name for one in context.defined.values() if one.name.op == "apply"]
        #: The symbols in which partial derivatives are taken vary independently.
        self.coordinates = frozenset(part.args[1] for part in problem.find(("diff",)) if part.style != "d")
        self.random = random_heads(problem.facts)
        bodies = (unquantified(fact) for fact in self.facts if fact.op == "forall")
        self.instances = {body.args[1] if body.op == "implies" else body for body in bodies}
        self.sizes = frozenset(size for term in (problem.claim, *self.facts) for size in sizes_in(term))

    def resolved(self, term: Term) -> Term:
        """The term with a formula for each symbol that varies with the variable of an operator."""
        if not term.has(VARYING):
            return term
        if term.op in VARYING:
            term = self._operator(term)
        return term.with_args(map(self.resolved, term.args))

    def _operator(self, term: Term) -> Term:
        variables = varied_by(term)
        places = (0, 1) if term.op == "similar" else (0,) if term.is_a("diff", "antiderivative") else (1,)
        body = node("tuple", *(term.args[place] for place in places))
        if term.op == "limit":
            for stated in (one for fact in self.facts for one in fact.find(("limit",)) if one.args[0] in variables):
                if any(name.op == "sym" for name in stated.args[1].free & body.free - variables - stated.args[2].free):
                    raise Refusal("an assumed limit makes another symbol depend on the variable")
        if term.op == "diff" and term.args[1].op == "idx":
            self._refuse_recurrences(*term.args)
        moving = self._marked_as_moving(term)
        if not moving and not any(variables & _names_in(fact) for fact in (*self.facts, *self.definitions)):
            return term
        if term.op == "diff":
            fixed = self.coordinates if term.style != "d" else frozenset()
        else:  # the limits of a sum or an integral do not move with its variable
            fixed = frozenset() if term.is_a("similar", "optimum") else node("tuple", *term.args[2:]).free
        formulas = _formulas(self.problem, variables, fixed)
        if not formulas.defined.keys().isdisjoint(body.free):
            if term.op in COUNTING or (term.op == "diff" and not variables.isdisjoint(body.free)):
                self.problem.no_counterexample = "an assumed equation may say only where to look"
            self.written_out.update(formulas.defined.keys() & body.free)
            body = formulas.unfold(body)
            args = (body.args[places.index(at)] if at in places else arg for at, arg in enumerate(term.args))
            term = term.with_args(args)
        spaces = (fact.args for fact in self.facts if fact.op == "member" and fact.args[1].op == "space")
        if any(name in body.free and space.free & variables for name, space in spaces):
            raise Refusal("the size of a matrix depends on the variable")
        if term.op == "integral" and not variables.isdisjoint(Shapes(self.problem.facts).declared):
            raise Refusal("the variable is not a real number")
        if term.op == "diff" and variables & complex_heads(self.problem):
            self.problem.no_counterexample = "a derivative in a complex variable is not sampled"
        if term.is_a("limit", "integral", "integral_over", "optimum") and variables & complex_heads(self.problem):
            raise Refusal("the variable is not a real number")
        if tied := ordered((body.free - variables - fixed) & self._tied(term, body, variables, moving)):
            name = spelling.letter(tied[0])
            raise Refusal(f"an assumption may make {name} depend on the variable: make it a definition")
        return term

    def _refuse_recurrences(self, body: Term, member: Term) -> None:
        """Under hₜ₊₁ = w hₜ, the other members of the family move with hₜ."""
        if any(use.head is member.head and use is not member for use in body.find(("idx",))):
            for left, right in (one.args for one in map(unquantified, self.facts) if one.relation == "="):
                if left.head is member.head and member.head in right.free and not right.has(COUNTING):
                    raise Refusal("an assumption may make other members of the family depend on the variable")

    def _marked_as_moving(self, term: Term) -> set[Term]:
        """Beside y′ or ẏ, both it and y may depend on the variable. So may f beside f(0), and φ₁ beside φₙ = xⁿ."""
        if not term.is_a("diff", "antiderivative", "integral", "integral_over", "limit", "bracket"):
            return set()
        pairs = ({name, base} for name in self.problem.names if (base := differentiated(name)))
        applied = {part.name for part in (*self.problem.find(("apply",)), *self.functions)}
        bare = {name for name in self.problem.names if name.op == "sym" and name.name in applied}
        limits = (one for fact in self.facts for one in fact.find(("limit",)) if one.args[0] in varied_by(term))
        bare.update(one.args[1] for one in limits if one.args[1].op == "sym")
        formulas = {name for name, value in self.formulas if value.free & varied_by(term)}
        bare.update(name for name in self.problem.names if general_term(name) in formulas)
        bare.update(self._made_from_what_moves(varied_by(term)))
        products = (fact.args[0].args for fact in self.facts if fact.op == "rel" and fact.args[0].op == "mul")
        bare.update(pair[1] for pair in products if len(pair) == 2 and spelling.is_word(pair[0]))  # as in deg p = 2
        return bare.union(*(pair for pair in pairs if pair.isdisjoint(varied_by(term) | self.coordinates)))

    def _made_from_what_moves(self, variables: frozenset[Term]) -> set[Term]:
        """If y or yᵢ has a formula in the variable, then ȳ, Δy, y₁ and σ_y may move with it, unless they are in one."""
        letters = set(map(spelling.letter, variables))
        given = [name for name, value in self.formulas if name.name and letters & set(map(spelling.letter, value.free))]
        if not given:
            return set()
        explained = (*(fact for fact in self.facts if fact.op != "member"), *(value for _, value in self.formulas))
        names = self.problem.claim.free.difference(variables, *(term.free for term in explained))
        has_a_start = any(spelling.is_time(x) or spelling.is_coordinate(x) for x in variables)
        plain = (name for name in names if name.op == "sym" and not (has_a_start and spelling.is_initial(name)))
        return {name for name in plain if any(spelling.is_named_after(name, one) for one in given)}

    def _tied(self, term: Term, body: Term, variables: frozenset[Term], moving: set[Term]) -> set[Term]:
        """The names that facts link to the variables. Every fact links, but for those that are known not to."""
        # In y = (x − μ)/σ, a y that has been written out takes up the change, so μ and σ stay fixed.
        others = [fact for fact in self.facts if term not in fact.find(VARYING)]  # a fact does not tie its own operator
        others += (one for one in self.definitions if one.args[0] in variables | body.free)
        facts = (fact for fact in others if fact.relation != "=" or fact.args[0] not in self.written_out)
        links = [self._linked_by(fact, term, body, variables) for fact in facts]
        reached = moving | variables
        while new := [link for link in links if reached & link and not link <= reached]:
            reached = reached.union(*new)
        # Whether an average moves with a parameter is for the prover, which may know its value.
        return {name for name in reached if name not in self.random or varies(body, {name})}

    def _linked_by(self, fact: Term, term: Term, body: Term, variables: frozenset[Term]) -> frozenset[Term]:
        statement = unquantified(fact)
        if statement.is_a("implies", "iff") and all(map(_gives_a_symbol, statement.args)):
            return fact.free
        if statement.is_a("random", "iid", "independent", "definite", "continuous", "regular", "iff"):
            return frozenset()
        if term.op == "at":
            return frozenset()  # a symbol that is given in terms of the variable has been written out
        if term.op == "limit":
            return frozenset() if self._holds_near(term, fact) else fact.free
        if term.op in COUNTING and fact in self.instances:
            return frozenset()  # one instance of a fact about every index
        if _leaves_room(statement):
            return frozenset()
        if statement.op != "rel":
            return fact.free
        left, right = statement.args
        if fact.has(("probability",)) and not self.random & fact.free:
            return fact.free  # P(A) = p
        if fact.has(AVERAGES):
            return self._linked_by_a_moment(fact)
        is_local = term.is_a("diff", "similar", "optimum") and not variables.isdisjoint(body.free)
        if (
            is_local
            and fact.has(("diff",))
            and not any(side.op == "sym" and side not in variables for side in (left, right))
        ):
            return frozenset()  # the value of a derivative says where to look, unless it is given a name
        if fact.op == "forall" and variables & fact.free and not (left.head in variables and fact.has(("sum",))):
            # Where a model is fitted to data, its added noise takes up the change.
            noise = (part.head for part in right.args if spelling.is_noise(part) or part.head in self.random)
            is_fitted = right.op == "add" and set(noise) - body.free and not variables.isdisjoint(body.free)
            return frozenset() if is_fitted else fact.free
        if is_local and self._says_where(term, fact, variables):
            return frozenset()
        symbols = frozenset(name for name in fact.free if name.op == "sym")
        if left.op == "apply" and (variables & right.free) - left.free:
            symbols |= {left.head}  # a function that is given with the variable for a parameter
        return symbols - self.sizes | fact.free & variables if fact.has(("idx",)) else symbols

    def _linked_by_a_moment(self, equation: Term) -> frozenset[Term]:
        """v = Var(X) links v to the parameters in the law of X, and P(X > c) = α links c to α."""
        for chance, value in (equation.args, equation.args[::-1]) if equation.op == "rel" else ():
            if chance.op == "probability" and (chance.free - self.random - value.free) and value.free:
                return equation.free - self.random
        laws = (fact.args for fact in map(unquantified, self.facts) if fact.op == "distributed")
        parameters = frozenset().union(*(law.free for subject, law, *_ in laws if subject.free & equation.free))
        formulas = (
            fact for fact in self.facts if fact.relation == "=" and fact.args[0].head in self.random & equation.free
        )
        chances = (
            fact for fact in self.facts if fact.has(("probability",)) and fact.free & self.random & equation.free
        )
        parameters = parameters.union(*(fact.free - self.random for fact in (*formulas, *chances)))
        names = _names_in(equation) - self.random
        return names | parameters if names - parameters else frozenset()

    def _says_where(self, term: Term, equation: Term, variables: frozenset[Term]) -> bool:
        """Whether an equation constrains an optimum, or gives the point at which a derivative is taken."""
        subject = unquantified(equation).args[0]
        is_subject = subject.free and subject.free <= variables
        if term.op == "optimum":
            return subject not in variables or equation.has(("idx",))
        if equation in self.premises:
            return bool(is_subject) or (term.op == "diff" and term.style != "d")
        return bool(is_subject) and equation.has(("sum", "optimum"))

    def _holds_near(self, limit: Term, fact: Term) -> bool:
        """Whether the fact can go on holding, with its other symbols fixed, as the variable tends to the point."""
        variable, _, point = limit.args
        if fact.op == "rel" and variable in fact.free and fact.args[0].has(("apply",)) and fact.relation != "=":
            return True  # a bound on a function
        if variable not in fact.free:
            return False
        bounds = [(relation, bound) for relation, bound in bounds_on(variable, [fact]) if variable not in bound.free]
        harmless = (">", ">=", "!=") if point is INFINITY else ("<", "<=", "!=") if point is -INFINITY else ("!=",)
        return bool(bounds) and all(
            relation in harmless or bound is point or not bound.free for relation, bound in bounds
        )
