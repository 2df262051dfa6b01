"""What is random, and on which symbols each distribution depends.

A name is random if a fact says so or states its moment, or if an equation gives it in terms of what is. A name that
only looks random is taken to be so. That is safe for a proof, since a constant is a random variable too.
"""

from __future__ import annotations

from collections.abc import Mapping, Set

from ..terms import NATURALS, NATURALS0, ONE, REALS, ZERO, Context, Term, node, ordered, replace, transform, value_of
from ..terms.allusions import index_below, subscripts
from ..terms.distributions import DISTRIBUTIONS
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
from .sizes import sizes_in

_ENDS = {NATURALS0: (ZERO,), NATURALS: (ZERO, ONE)}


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
    _check_events_and_laws(problem)
    _check_supports(problem)
    _weaken_iid(problem)
    declared = random_heads(problem.stated)
    found = _Inference(problem, facts)
    for head in ordered(found.random - declared):
        problem.add(for_every_member(head, lambda member: node("random", member)))
    if guessed := ordered(found.guessed):
        problem.no_counterexample = f"it is not stated whether {spelling.letter(guessed[0])} is random"
    for name in problem.claim.free.difference(declared, *(fact.free for fact in problem.stated)):
        derived = any(spelling.is_derived_from(name, other) or other in subscripts(name) for other in found.random)
        if derived:  # as μ_X, X̄ and X⁺ are
            problem.no_counterexample = f"it is not stated what {name.name} is"
    links = [fact for fact in problem.supposed if fact in problem.facts or not fact.has(("diff",))]
    for head in ordered(found.random):
        if parameters := ordered(_parameters(head, links, found.random)):
            problem.add(node("depends", head, *parameters))
    _set_observations_aside(problem, found.lawful, found.random)


def _set_observations_aside(problem: Problem, lawful: Set[Term], random: Set[Term]) -> None:
    """X = 3 is about one outcome. Beside a law for X, so are X = c and X > 2. No average is taken under them."""
    averaged = node("tuple", *problem.claim.find(AVERAGES)).free & random
    settled = {*lawful, *(name for name in random for law in lawful if spelling.is_mean_of(name, law.name))}
    for name, value in [equation.args for equation in problem.equations] * 2:
        if name.is_a("sym", "idx") and varies(value, random) and value.free & random <= settled:
            settled.add(name.head)

    averaged = averaged.union(*(one.free & random for one in problem.equations if one.args[0].head in averaged))

    def is_an_event(statement: Term) -> bool:
        is_settled = statement.op == "rel" and statement.free & random <= settled and not statement.has(AVERAGES)
        return is_settled and not averaged.isdisjoint(statement.free)

    if any(map(is_an_event, problem.premises)):
        problem.no_proof = problem.no_counterexample = "its premise is about one outcome, and its averages about all"
    supports = _supports(problem)
    for fact in problem.stated:
        body = unquantified(fact)
        is_value = body.relation == "=" and not all(varies(side, random) for side in body.args)
        is_observed = is_value and body.args[0].head in averaged and value_of(body.args[1]) is not None
        if is_observed or ((is_value or _cuts_a_support(body, supports)) and is_an_event(body)):
            problem.facts = tuple(other for other in problem.facts if other is not fact)
            problem.no_counterexample = "an assumption may be about one outcome of a variable that is averaged"


def _supports(problem: Problem) -> dict[Term, Term]:
    """The values that each variable with a named law may take."""
    laws = (part.args[:2] for part in problem.find(("distributed",)) if part.args[1].op == "law")
    known = ((subject, law, DISTRIBUTIONS.get(law.name)) for subject, law in laws)
    return {subject.head: one.support(*law.args) for subject, law, one in known if one and one.arity == len(law.args)}


def _cuts_a_support(statement: Term, supports: Mapping[Term, Term]) -> bool:
    """Whether it bounds a variable elsewhere than at an end of the values of its law."""
    for subject, bound in (
        (statement.args, statement.args[::-1]) if statement.relation in ("<", "<=", ">", ">=") else ()
    ):
        if (support := supports.get(subject.head)) and bound not in _ENDS.get(support, support.args):
            return True
    return False


def _is_of_a_named_event(average: Term) -> bool:
    return average.op == "probability" and not is_statement(average.args[0])


def _check_events_and_laws(problem: Problem) -> None:
    """Refuse an event that stands for a variable, and a parameter whose subscript may be a random index."""
    chances = (
        part
        for part in problem.find(("probability", "apply"))
        if _is_of_a_named_event(part) or spelling.is_probability(part)
    )
    events = {
        name
        for chance in chances
        for arg in chance.args
        for name in (arg, *arg.args[: arg.op == "opaque"])
        if name.op == "sym"
    }
    if any(events.intersection(part.args[1:]) for part in problem.find(("expect", "variance", "covariance"))):
        raise Refusal("an average given an event that has only a name is not understood")
    for _, law, *givens in (part.args for part in problem.find(("distributed",))):
        if events.intersection(givens):
            raise Refusal("a distribution given an event that has only a name is not understood")
        if any(spelling.is_subscript_of(given, name) for name in law.free for given in givens):
            raise Refusal("the subscript of a parameter may be a random index; write a family, such as μ_k, too")


def _check_supports(problem: Problem) -> None:
    """A geometric variable that may be 0, or a Bernoulli one that may be −1, has its law by another convention."""
    laws = {part.args[0].head: part.args[1].name for part in problem.find(("distributed",))}
    for subject, group in (part.args for part in problem.find(("member",))):
        law, has_zero = laws.get(subject.head), group is NATURALS0 or group.args[:1] == (ZERO,)
        is_signed = any(one.op == "neg" for one in group.args)
        if group.op != "interval" and ((law == "geometric" and has_zero) or (law == "bernoulli" and is_signed)):
            raise Refusal("the values that are stated for a variable are not those of its law")


def _weaken_iid(problem: Problem) -> None:
    """Members called iid are only independent if their law has the index, and not even that under a random p_θ.

    Beside E[Xᵢ | θ] they may be independent only given θ.
    """
    laws = [part.args[:2] for part in problem.find(("distributed",)) if part.args[0].op == "idx"]
    varying = {member.head for member, law in laws if not law.free.isdisjoint(member.args)}
    random = random_heads(problem.facts)
    mixed = {member.head for member, law in laws if not random.isdisjoint(subscripts(law))}
    moments = (part for fact in problem.stated for part in fact.find(("expect", "variance")))
    given = (part.args for part in moments if len(part.args) == 2 and part.args[1].op == "sym")
    mixed.update(member.head for member, _ in given if member.op == "idx")

    def weakened(part: Term) -> Term:
        if part.op != "iid" or part.args[0].head not in varying | mixed:
            return part
        return node("random" if part.args[0].head in mixed else "independent", *part.args)

    if varying or mixed:
        problem.facts = tuple(transform(fact, weakened) for fact in problem.facts)


def _variables(term: Term) -> set[Term]:
    """The free symbols and families of a term, other than its indices."""
    heads = {part.head for part in term.find(("sym", "idx"))}
    return (heads & term.free) - index_symbols(term)


class _Inference:
    def __init__(self, problem: Problem, facts: list[Term]) -> None:
        self.random = set(random_heads((problem.claim, *facts)))
        self.guessed: set[Term] = set()
        self.lawful = {fact.args[0].head for fact in map(unquantified, facts) if fact.op == "distributed"}
        shapes = Shapes(facts).declared
        vectors = (name for name, shape in shapes.items() if shape[1] is ONE)
        #: The names with a shape, but for vectors that are spelt as random. A matrix X is more often fixed data.
        self.matrices = shapes.keys() - {
            name for name in vectors if spelling.is_surely_random(name) or spelling.is_estimate(name)
        }
        #: The names that are declared to be real numbers or matrices, and the sizes. No spelling makes them random.
        self.constants = {fact.args[0].head for fact in map(unquantified, facts) if fact.args[1:] == (REALS,)}
        sizes = {size for term in (problem.claim, *facts) for size in sizes_in(term)}
        self.constants.update(self.matrices, sizes.difference(*(part.args for part in problem.find(AVERAGES))))
        signed = (fact.args[0] for fact in facts if fact.relation == ">" and fact.args[1] is ZERO)
        self.constants.update(filter(spelling.is_noise, signed))  # a tolerance, as in ε > 0
        stated = [part for fact in facts for part in fact.find(AVERAGES) if not _is_of_a_named_event(part)]
        claimed = [part for part in problem.claim.find(AVERAGES) if not _is_of_a_named_event(part)]
        for average in (*stated, *claimed):
            conditions = (given.args[0] for given in operands_and_givens(average)[1] if given.op == "rel")
            bare = {part.head for part in (*average.args, *conditions) if part.is_a("sym", "idx")}
            unknown = _variables(average) - self.constants
            self.random |= bare if average in stated else set(filter(spelling.is_plain_capital, bare & unknown))
            self.random |= {name for name in unknown if spelling.is_plain_capital(name) and name.name[0] in "XYZ"}
        for declaration in (part for fact in facts for part in fact.find(DECLARATIONS)):
            for formula in random_subjects(declaration):
                self._something_in(formula, sure=len(_variables(formula)) == 1)
        equations = [fact for fact in map(unquantified, facts) if fact.relation == "="]
        self._guess({name.head for fact in map(unquantified, facts) for name in self._chosen_by_chance(fact)})
        averaged = frozenset().union(*(part.free for part in claimed))
        for name, value in (equation.args for equation in equations * 2):
            if name.free & averaged and not value.has(AVERAGES):
                averaged |= value.free
                names = _variables(value) - self.constants
                self._guess({one for one in names if spelling.is_surely_random(one) or spelling.is_estimate(one)})
        self._spread(equations)
        for average in (*stated, *claimed):
            self._guess(
                set(
                    filter(
                        spelling.looks_random,
                        {part.head for part in average.args} & _variables(average) - self.constants,
                    )
                )
            )
            self._under(average, average in stated)
        outside = replace(problem.claim, dict.fromkeys(claimed, ZERO)).free
        is_all_constant = len(claimed) > 1 and all(self.random.isdisjoint(average.free) for average in claimed)
        members = (fact.args for fact in facts if fact.op == "member")
        ranged = {name for name, group in members if is_all_constant or group.op != "space"}
        # The θ of p(θ) and sd(θ), and the a₁₁ of a random A.
        measured = {name for fact in facts for name in _arguments(fact)}
        subscripted = filter(spelling.has_subscript, problem.claim.free)
        measured.update(name for name in subscripted if any(spelling.may_be_entry(name, one) for one in self.lawful))
        for operand in (operand for average in claimed for operand in operands_and_givens(average)[0]):
            names = _variables(operand) - self.constants
            if self.random.isdisjoint(operand.free):  # Var(θ) is not written of a θ that only averages have
                alone = (
                    names | _variables(operand) & self.matrices
                ) - outside  # a shape does not say that it is constant
                self._guess({name for name in alone if name in ranged or not spelling.looks_constant(name)})
                self._guess(names & measured)
            if not is_statement(operand):
                unexplained = set(
                    filter(
                        spelling.may_be_noise, (names & problem.claim.free).difference(*(fact.free for fact in facts))
                    )
                )
                capitals = {
                    name for name in unexplained if spelling.is_capital(name) and not spelling.is_coefficient(name)
                }
                self._guess(unexplained - outside | capitals)
        self._spread(equations)
        for average in (*stated, *claimed):
            self._refuse_hidden(average)

    def _guess(self, names: Set[Term]) -> None:
        self.guessed |= names - self.random
        self.random |= names

    def _chosen_by_chance(self, fact: Term) -> list[Term]:
        """The b of b ∈ {X, −X}, the j of Xⱼ = max Xᵢ, and the c of c = 1 ⇔ X > 0."""
        if fact.op == "member" and varies(fact.args[1], self.random):
            return [name for name in fact.args[:1] if name.is_a("sym", "idx")]
        if fact.relation == "=" and fact.args[0].op == "idx" and fact.args[1].is_a("optimum", "opaque"):
            return [index for index in fact.args[0].args if index.op == "sym" and varies(fact.args[1], self.random)]
        is_choice = fact.op == "iff" and varies(fact, self.random)
        return [side.args[0] for side in fact.args if is_choice and side.relation == "=" and side.args[0].op == "sym"]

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
        """Nobody assumes anything of the average of a constant, nor conditions on one."""
        operands, givens = operands_and_givens(average)
        operand, unknown = node("tuple", *operands), _variables(average) - self.constants - self.random
        if average.op == "covariance":
            self._guess(
                {
                    part.head
                    for part in operands
                    if spelling.looks_observed(part) or self.random.isdisjoint(operand.free)
                }
                & unknown
            )
        if is_stated and operand.free:
            self._something_in(operand)
        elif self.random.isdisjoint(operand.free):
            self._guess(self._likeliest(unknown))
        if givens and all(_may_be_uncertain(part, givens) for part in operands):
            self._guess(unknown & operand.free)
        self._guess({(given.args[0] if given.op == "rel" else given).head for given in givens} & unknown)
        beside = {name for name in unknown if any(spelling.goes_with(name, other) for other in self.random)}
        beside |= {name for name in unknown for other in self.random if spelling.is_function_of_chance(name, other)}
        self._guess(beside.union(filter(spelling.is_surely_random, unknown), filter(spelling.is_estimate, unknown)))

    def _refuse_hidden(self, average: Term) -> None:
        """A function such as W(t), or a name such as S_N or 1_A, may be random in a way that we cannot say."""
        for use in average.find(("apply",)):
            is_all = self.random.isdisjoint(average.args[0].free)
            if is_all or spelling.is_estimate(use) or (spelling.looks_random(use) and not varies(use, self.random)):
                raise Refusal("a random function is not understood; use a family, such as X_t")
        for name in average.free - self.random - self.constants:
            is_parameter = spelling.is_moment(name) and not self.random.isdisjoint(average.args[0].free)
            by_chance = any(map(spelling.is_capital, subscripts(name))) or index_below(name) in self.random
            if name.op == "sym" and by_chance and not is_parameter:
                raise Refusal(f"the subscript of {name.name} may make it random")

    def _spread(self, equations: list[Term]) -> None:
        """An equation such as z = (x − μ)/σ has a second random name, or else it would make z constant."""
        before = None
        while self.random != before:
            before = set(self.random)
            for equation in (one for one in equations if varies(one, self.random)):
                subject, others = equation.args[0], _variables(equation) - self.random
                steady = next((side for side in equation.args if not varies(side, self.random)), None)
                if subject.head in others:
                    self.random.add(subject.head)
                elif (
                    steady
                    and not subject.is_a("sym", "idx", *AVERAGES)
                    and (steady.op != "sym" or equation.free & self.lawful)
                ):
                    # It is no model, and so is solved for a name, as s² = Σ(Xᵢ − X̄)² and Σ(Xᵢ − m) = 0 are.
                    self._guess((_variables(steady) or others) - self.constants)
                elif len(others) == 1 and not steady and all(side.is_a("add", "mul", "sum") for side in equation.args):
                    self._guess(others - self.constants)  # as the m of X − m = m − Y
                elif not equation.has(AVERAGES) and (
                    len(self.random & equation.free) == 1 or spelling.is_noise(subject)
                ):
                    other_side = equation.args[1].head
                    self.random |= {name for name in others if name is other_side and spelling.looks_random(name)}
                    if len(self.random & equation.free) == 1 or spelling.is_noise(subject):
                        self._guess(self._likeliest(others) or (others if equation.args[1].free else set()))
                self._guess({name for name in others - self.matrices if spelling.looks_random(name)})
                added = {term.head for side in equation.args if side.op == "add" for term in side.args}
                noises = set(filter(spelling.may_be_noise, (others - self.constants) & added))
                self._guess(noises.union(filter(spelling.is_residual, others)))
                self._guess({name for name in others for other in self.random if spelling.are_siblings(name, other)})


def _may_be_uncertain(operand: Term, givens: tuple[Term, ...]) -> bool:
    """Whether it is the θ of E[θ | y] or the rₜ of E[rₜ | sₜ], and no c, nor an entry of what is given."""
    is_given = any(spelling.may_be_entry(operand, given) for given in givens)
    return operand.is_a("sym", "idx") and not (is_given or spelling.is_constant_of_integration(operand))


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
