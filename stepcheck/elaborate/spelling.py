"""What the spelling of a name suggests. It counts only where the author has stated nothing about the name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from ..terms import Term, sym

_FONT = r"(\\(?:math[a-z]+|boldsymbol|vec)\{)?"
#: A subscript that orders, picks or adds up: x₍₁₎, xₘᵢₙ, x_{1:n}, x_{<t}, nᵢ₊.
_SELECTED = r"[^_]+_\{?(\(|\\mathrm\{m(in|ax)\}|.*[:<]|[#\d,]*([+.]|\\cdot|\\bullet)+[#\d,]*\}?$)"
_NOISE = r"\\(var)?epsilon"


def _is(name: Term, pattern: str) -> bool:
    return _matches(name.name, pattern)


@lru_cache(maxsize=8192)
def _matches(name: str, pattern: str) -> bool:
    return re.match(pattern, name.replace("{}", "")) is not None


def written(name: Term) -> str:
    """The name without the empty groups by which a page tells the p of p(x) from the p of p(y)."""
    return name.name.replace("{}", "")


def letter(name: Term) -> str:
    """The name without its font, accent or subscript."""
    return re.sub(r"\\[a-z]+\{|\}", "", re.sub(r"\{_\d", "{", name.name).partition("_")[0])


def is_index(symbol: Term) -> bool:
    """Whether it is a letter that runs over the members of a family, and is seldom their number."""
    return _is(symbol, r"([ijklstr]|\\(ell|alpha|beta|mu|nu))'*$")


def may_be_label(symbol: Term) -> bool:
    """Whether, as a subscript, it may stand for a word such as "kinetic"."""
    return not _is(symbol, r"[ij]$")


def is_run_of_indices(symbols: Iterable[Term]) -> bool:
    """Whether they are surely indices when they are used together, unlike the i, r and t of θᵢ, θᵣ and θₜ."""
    return all(_is(symbol, r"[ijklmn]'*$") for symbol in symbols)


def may_be_any_value(symbol: Term) -> bool:
    """The x of X = x does, but not the x₀ of X = x₀ or the M of G = M."""
    return _is(symbol, r"([a-z]|\\[a-z]+)$")


def is_difference(symbol: Term) -> bool:
    """The d of dx, or Δx."""
    return _is(symbol, r"(d|\\mathrm\{d\}|\\[dD]elta)$|\\[dD]elta[ \\]")


def may_act(symbol: Term) -> bool:
    """The d of dV, the D of D_x f, or the tg of tg x."""
    return _is(symbol, r"(d|D(_.+)?|\\mathrm\{[A-Za-z]{2,}\})$")


def may_be_operator(symbol: Term) -> bool:
    return symbol.op == "sym" and _is(symbol, r"(D|\\Delta)$")


def may_shift(symbol: Term) -> bool:
    """The letters for the lag and the difference of a series."""
    return symbol.op == "sym" and _is(symbol, r"([BL]|\\Delta)$")


def is_segment(name: Term) -> bool:
    """Two points under an arrow or a bar."""
    return _is(name, r"\\(vec|overrightarrow|overline|bar)\{[A-Z] ?[A-Z]\}")


def is_levi_civita(name: Term) -> bool:
    return name.op == "head" and is_noise(name) and name.signature.marks == "___"


def spells_a_unit(letters: str) -> bool:
    """Whether a run of italic letters is one of the commonest units."""
    return re.fullmatch(r"[kcm][mgsLlWJNVA]|[kM]?(Hz|Pa|Wh)|min|mol|ft|lb", letters) is not None


def is_tensor_index(symbol: Term) -> bool:
    return _is(symbol, r"([ijkl]|\\(mu|nu))$")


def is_operator(symbol: Term) -> bool:
    """A bold or underlined letter, or one with an arrow or a dagger, is no number."""
    return _is(symbol, r"\\(mathbf|boldsymbol|vec|underline)\{|.*\\dagger")


def are_siblings(name: Term, other: Term) -> bool:
    """R₂ and R₁ are, and σ_y and σ_x."""
    return has_subscript(name) and has_subscript(other) and name.name.partition("_")[0] == other.name.partition("_")[0]


def is_whole(symbol: Term) -> bool:
    return _is(symbol, r"[ijklmnKMN]$")


def counts(symbol: Term) -> bool:
    """Whether it is a natural number by custom, even where it is no index."""
    return _is(symbol, r"[kmnN]$")


def is_sample_size(symbol: Term) -> bool:
    """Whether it is large where nothing says otherwise."""
    return _is(symbol, r"[nN]$")


def is_small(symbol: Term) -> bool:
    return _is(symbol, r"(h|\\(var)?epsilon|\\delta)$|\\[Dd]elta.")


def may_be_integer(symbol: Term) -> bool:
    return _is(symbol, r"[a-dk-rMN](_|$)")


def is_counter(symbol: Term) -> bool:
    """Whether it runs over whole numbers when it lies between two."""
    return _is(symbol, r"[ijkln]$")


def is_dimension(size: Term) -> bool:
    return _is(size, r"[dmnpDN]$")


def is_count(symbol: Term) -> bool:
    return _is(symbol, r"[nmKMNT]$")


def looks_random(name: Term) -> bool:
    """A capital, an estimate or a noise term."""
    return _is(name, rf"{_FONT}[A-Z]|\\(hat|bar|tilde|xi)\b|{_NOISE}")


def is_surely_random(name: Term) -> bool:
    """No author gives one of these names to a constant under an expectation, without a word."""
    return _is(name, rf"([U-Z]|{_NOISE})(_|$)")


def is_estimate(name: Term) -> bool:
    return _is(name, r"\\(hat|tilde)\{")


def is_moment(name: Term) -> bool:
    """Whether it is a name, such as μ_X or σ_X, for a moment of the variable in its subscript."""
    return _is(name, r"(\\(mu|sigma|Sigma|rho|lambda|gamma)|[msv])_")


def may_be_moment(name: Term) -> bool:
    """The letters for a mean, a standard deviation and a correlation."""
    return name.op == "sym" and _is(name, r"\\(mu|sigma|rho)(_|$)")


def is_derived_from(name: Term, other: Term) -> bool:
    return name.name != other.name and letter(name).partition("^")[0] == letter(other)


def is_noise(name: Term) -> bool:
    return _is(name, _NOISE)


def looks_observed(name: Term) -> bool:
    """A name for data, which are random where something must be."""
    return _is(name, rf"{_FONT}[u-z](\b|_)")


def goes_with(name: Term, other: Term) -> bool:
    """X̄ goes with X, and y with x."""
    if _is(name, r"\\(bar|hat|tilde)\{"):
        return letter(name) == letter(other)
    return {name.name, other.name} <= set("xyz") or are_siblings(name, other)


def is_function_of_chance(name: Term, variable: Term) -> bool:
    """ΔX, Ẋ, X⁺, X₁, X₍₁₎, a_X and the conditional mean μ_{Y|X} move with X. Its own moments μ_X and σ_X do not."""
    if variable.op == "sym" and mentions(name, variable):
        return not is_moment(name) or _is(name, r".*(\||\\mid)")
    is_entry = variable.op == "sym" and not is_decorated(variable) and _is(name, r"[^_]+_\{?[1-9]+\}?$")
    is_made = _is(name, rf"\\d+ot\{{|\\[dD]elta[ \\]|.*\^\{{?[-+]|.*_\+|{_SELECTED}")
    return (is_entry or is_made) and _changed(name) == letter(variable)


def _changed(name: Term) -> str:
    """The letter, also of Δx and x⁺."""
    return re.sub(r"^\\[dD]elta(?=[ \\]) ?", "", letter(name)).partition("^")[0]


def is_mean(symbol: Term) -> bool:
    return _is(symbol, r"\\bar\{")


def is_capital(name: Term) -> bool:
    return _is(name, rf"{_FONT}[A-Z]")


def is_set_of_numbers(name: Term) -> bool:
    return _is(name, r"\\mathbb\{[NZQRC]\}$")


def is_other_field(group: Term) -> bool:
    """Whether it is a system of numbers, such as 𝔽₂, that does not lie within the reals."""
    return _is(group, r"\\bar\{\\mathbb|\\mathbb\{([^RNZQ]\}|[ZQ]\}_[a-z\d])|[FK]$")


def is_plain_capital(name: Term) -> bool:
    """X and X₁ are, but not X̄, X⁺ or an order statistic, which are made from other variables."""
    return _is(name, r"[A-Z](_\w|_\{\w+\})?$")


def may_be_imaginary(symbol: Term) -> bool:
    return symbol.name == "i"


def is_subscript_of(symbol: Term, name: Term) -> bool:
    return symbol.op == "sym" and name.name.partition("_")[2].strip("{}") == symbol.name


def has_subscript(name: Term) -> bool:
    return name.op == "idx" or "_" in name.name


def is_mean_of(name: Term, family: str) -> bool:
    """x̄ and x̄ₙ are means of the xᵢ, and so is xy under a bar."""
    return _is(name, r"\\(bar|overline)\{") and family in re.findall(r"\\[a-z]+|[A-Za-z]", letter(name))


def is_made_from(name: Term, other: Term) -> bool:
    """x₍₁₎, xₘᵢₙ, nᵢ₊, vₓ and Δx are made from names with their letter, and the functions fₓ and F from f."""
    if name.op == other.op == "head" and "(" in name.signature.marks and "(" in other.signature.marks:
        return (letter(name) == other.name and has_subscript(name)) or name.name + other.name in ("Ff", "Gg")
    is_change = _is(name, r"\\Delta[ \\]") and (other.op == "head" or has_subscript(other))
    is_along_an_axis = is_component(name) and other.op == "sym" and not is_decorated(other)
    return (_is(name, _SELECTED) or is_change or is_along_an_axis) and _changed(name) == letter(other)


def is_named_after(name: Term, other: Term) -> bool:
    """ȳ, Δy, y₁ and σ_y are named after y or yᵢ. A sibling is not, unless the other is a general term such as yₙ."""
    if are_siblings(name, other) and other.op == "sym" and not other.name.endswith("_n"):
        return False
    return name is not other.head and (_changed(name) == letter(other) or (is_moment(name) and mentions(name, other)))


def is_computed_from(name: Term, variable: Term) -> bool:
    """As x̄, x₍₁₎ and Δx are from xᵢ, and x⁺ from x. And xₙ may be the same as x₁."""
    if _changed(name) != letter(variable):
        return False
    if not has_subscript(variable):
        return not is_decorated(variable) and _is(name, r"[^_]+(\^\{?[-+]|_\{?\+)\}?$")
    below = "".join(one.name.partition("_")[2] for one in (name, variable))
    may_coincide = name.op == variable.op == "sym" and re.fullmatch(r"[mn][mn1-9]|[1-9][mn]", below) is not None
    return may_coincide or is_mean(name) or _is(name, rf"{_SELECTED}|\\Delta[ \\]")


def may_be_for_some(name: Term) -> bool:
    """The letters for a constant or a point of which only the existence is claimed."""
    return name.op == "sym" and (is_coefficient(name) or _is(name, r"\\(xi|eta|zeta)(_|$)"))


def is_statistic(name: Term) -> bool:
    """A moment of the variables in its subscript, such as σ_X, ρ_XY or Sₓᵧ."""
    return _is(name, r"(\\(mu|sigma|rho)|[Ssr])_\{?([X-Z]{1,2}|[xy]{2})\}?$")


def is_basis_vector(name: Term) -> bool:
    """The eᵢ of the standard basis, and the ι of ones."""
    return letter(name) == r"\iota" or (letter(name) == "e" and (name.op == "head" or has_subscript(name)))


def is_level(symbol: Term) -> bool:
    """The probability in the subscript of a quantile."""
    return _is(symbol, r"\\(alpha|beta|delta)$")


def may_be_entry(name: Term, whole: Term) -> bool:
    """`x_i` of `x` or of a bold `x`, and `a_{ij}` of `A`."""
    plain = re.sub(rf"^{_FONT}|\}}$", "", whole.name) if _is(whole, r"\\(mathbf|boldsymbol|vec)\{") else whole.name
    return name.name.partition("_")[0] in (plain, plain.lower())


def is_part_of_matrix(name: Term, whole: Term) -> bool:
    """A₁₂, Aᵢⱼ, A* and A′ are made from a matrix A."""
    is_marked = _is(name, r"[A-Z](_\{(\d\d|ij)\}|\^\{?\*\}?|')$") or (
        name.op == "head" and name.signature.marks == "__"
    )
    return is_marked and name.name[0] == whole.name


def looks_constant(name: Term) -> bool:
    """The letters that are constants beside a function: a to d, k, m, n, and the usual Greek parameters."""
    return _is(name, r"([a-dkmnCK]|\\(alpha|beta|gamma|lambda|mu|sigma|omega|hbar))(_|$)")


def may_be_noise(name: Term) -> bool:
    """The names that are taken for random under an expectation, unless the step or a fact uses them as numbers."""
    return _is(name, r"([efguvwyz]|\\(eta|xi|zeta|nu))(_|$)") or (is_capital(name) and not looks_constant(name))


def is_residual(name: Term) -> bool:
    return _is(name, r"[eu](_|$)")


def is_coefficient(name: Term) -> bool:
    """The capitals that are customary for constants."""
    return _is(name, r"[A-CK](_|$)")


def mentions(name: Term, variable: Term) -> bool:
    """Whether the variable is written in a script of the name, as in uₓ and p_{y|x}, other than as part of a word."""
    script = re.sub(r"\\(mathrm|text)\{(\w)\}", r"\2", re.sub(r"^[^_^]*", "", name.name))
    return variable.name in re.findall(
        r"\\[a-zA-Z]+|[a-zA-Z]", re.sub(r"\\(mathrm|text)\{[^}]*\}|(?<![\\a-zA-Z])[a-z]{3,}", "", script)
    )


def is_angle(name: Term) -> bool:
    return _is(name, r"\\(theta|phi|varphi|alpha|gamma)(_|$)")


def is_coordinate(variable: Term) -> bool:
    return letter(variable) in ("x", "y", "z")


def is_time(variable: Term) -> bool:
    return variable.name == "t"


def is_function_of(name: Term, variable: Term) -> bool:
    """Whether custom makes it a function of the variable: y, u and v of x, and the coordinates of t."""
    return name.name in {"x": ("y", "z", "u", "v"), "t": ("x", "y", "z", "u", r"\theta")}.get(variable.name, ())


def is_function(name: Term) -> bool:
    """The letters that are functions even without an argument."""
    return name.op == "sym" and _is(name, r"(f|\\[pP]si)$")


def is_field(name: Term, variable: Term) -> bool:
    """Of a coordinate, f and ψ are functions with any accent or script. So are u_y and y⁽⁴⁾, and of time too."""
    is_bare = name.op == "sym" or "(" not in name.signature.marks
    is_slope = _is(name, r"u_\{?[xyzt]+\}?$|[uy]\^\{\([4-9n]\)\}$") and (is_coordinate(variable) or is_time(variable))
    return is_slope or (is_bare and is_coordinate(variable) and _changed(name) in ("f", r"\psi", r"\Psi"))


def has_dots(name: Term) -> bool:
    return _is(name, r"\\d+ot\{")


def is_component(name: Term) -> bool:
    return _is(name, r"[^_]+_[xyz]$")


def is_initial(name: Term) -> bool:
    return _is(name, r".*_\{?0")


def is_polar(name: Term) -> bool:
    """The position vector, and the unit vectors that turn with it."""
    return _is(name, r"(\\(hat|vec|mathbf|boldsymbol)\{)+(r\}+$|e\}+_\{?(r|\\(rho|theta|phi|varphi))\}?$)")


def looks_complex(name: Term) -> bool:
    return _is(name, r"[zw](_|$)")


def may_be_complex(name: Term) -> bool:
    """The letters that are written between bars for their modulus. The w of |w| is more often a weight."""
    return _is(name, r"(z|\\[pP]si)(_|$)")


def is_eigenvalue(name: Term) -> bool:
    return _is(name, r"\\lambda(_|$)")


def is_plain_constant(name: Term) -> bool:
    return name.op == "sym" and _is(name, r"([a-dkC]|\\(alpha|beta|mu))$")


def is_intermediate_point(name: Term) -> bool:
    """The letters for the point that a mean value theorem gives."""
    return _is(name, r"(c|\\(xi|eta|zeta))(_|$)")


def is_big_operator(name: Term) -> bool:
    """Σ and Π are signs for a sum or product, or else matrices."""
    return _is(name, r"\\(Sigma|Pi)(_|$)")


def is_decorated(name: Term) -> bool:
    """Whether it is more than a letter, in whatever font."""
    return name.op == "sym" and not _is(name, rf"{_FONT}\\?[A-Za-z]+\}}?$")


def is_identity(symbol: Term) -> bool:
    return symbol.op == "sym" and letter(symbol) == "I"


def may_be_neutral(symbol: Term) -> bool:
    """The letters that some books have for the identity and for a matrix of zeros."""
    return symbol.op == "sym" and letter(symbol) in ("E", "O")


def is_conjugate_of(name: Term, other: Term) -> bool:
    """Whether it has a bar or a star, and the other's letter under it."""
    marked = _is(name, r"\\(bar|overline)\{|.*\^\{?\*")
    return marked and letter(other) in re.findall(r"\\[a-z]+|[A-Za-z]", name.name)


def is_word(name: Term) -> bool:
    return _is(name, r"\\(mathrm|text)\{")


def has_a_hat(name: Term) -> bool:
    return _is(name, r"\\hat\{")


def is_named_operator(function: Term) -> bool:
    """An upright name, such as gcd or ReLU, means one particular function. A letter stands for any."""
    return _is(function, r"\\(mathrm|mathbb|mathsf|text|operatorname)\{") and not is_density(function)


def is_any_function(function: Term) -> bool:
    """The letters for a function of which nothing is known, perhaps with a number or an index below."""
    return _is(function, r"([fghuvwxyFG]|\\Phi)(_\{?[a-z\d]\}?)?$")


def is_inverse(function: Term) -> bool:
    return function.name.endswith("^{-1}")


def indicated(name: Term) -> str | None:
    """The subscript of 1_A or I_{A ∩ B}, which may be an event."""
    match = re.fullmatch(r"(?:I|\\math(?:bb|bf)\{[1I]\}|\\chi)_(?:([A-H])|\{((?:\\bar\{)?[A-H].*)\})", name.name)
    return match and (match[1] or match[2])


def is_one(name: Term) -> bool:
    return letter(name) == "1"


def plain_event(text: str) -> tuple[str, bool] | None:
    """The name in A, Ā or Aᶜ, and whether its complement is meant."""
    match = re.fullmatch(r"([A-Z](?:_\d)?)(\^\{?[cC]\}?)?|\\bar\{([A-Z])\}", text)
    return match and (match[1] or match[3], bool(match[2] or match[3]))


def is_probability(function: Term) -> bool:
    return _is(function, r"(P|\\math(bb|bf|rm)\{(P|Pr|Prob)\})$")


def is_density(function: Term) -> bool:
    return _is(function, r"([pqQ]|\\mathrm\{p\})$") or is_probability(function)


def is_distribution_function(function: Term) -> bool:
    return _is(function, r"F_\{?[A-Z]")


def may_be_event(symbol: Term) -> bool:
    return letter(symbol)[:1].isupper() or _is(symbol, r"\\Omega|[-+]$") or is_word(symbol)


def complemented(symbol: Term) -> str | None:
    """The name of the event whose complement this is, as A is of Ā and of Aᶜ."""
    match = re.fullmatch(r"\\bar\{([A-Z])\}(_.+)?|([A-Z](?:_\w)?)\^\{\\mathrm\{[cC]\}\}", symbol.name)
    return match and (match[3] or match[1] + (match[2] or ""))


def marks_complement(exponent: Term) -> bool:
    return exponent.op == "sym" and exponent.name in ("c", "C")


def is_constant_of_integration(symbol: Term) -> bool:
    return _is(symbol, r"([CcK](_\d|'+)?|\\mathrm\{const(ant)?\})$")


def is_covariance(symbol: Term) -> bool:
    return _is(symbol, rf"{_FONT}\\Sigma")


def is_deviation(symbol: Term) -> bool:
    return _is(symbol, r"(\\sigma|\\tau|s)(_|$)")


def activation(function: Term) -> str:
    """The name of a function that acts on each entry of a vector by custom, such as σ or ReLU, or else nothing."""
    name = letter(function).lstrip("\\").lower()
    return name if name in ("sigma", "sigmoid", "logistic", "relu", "gelu", "softplus") else ""


def is_softmax(function: Term) -> bool:
    return letter(function).lower() == "softmax"


def may_be_density(function: Term) -> bool:
    """Q is more often the objective of EM, or the value of an action."""
    return (is_density(function) and written(function) != "Q") or _is(function, r"([fgpqP]|\\pi)(_|$)")


def is_own_density(name: str) -> bool:
    """Whether it is the density of the variables themselves, and not of a model or an approximation."""
    return name in ("p", "P", "f")


def with_parameter(name: Term) -> tuple[str, Term | None]:
    """The q and the θ of q_θ."""
    match = re.fullmatch(r"(.+?)_\{(\\[a-z]+|\\(?:boldsymbol|mathbf)\{\\?[a-z]+\})\}", name.name)
    return (match[1], sym(match[2])) if match else (name.name, None)


def set_of_values(value: Term) -> str:
    """𝒳 for x, x′ and xᵢ."""
    name = value.name.rstrip("'")
    return rf"\mathcal{{{name.upper()}}}" if re.fullmatch("[a-z]", name) else rf"\mathscr{{{name}}}"


def names_values(group: Term, value: Term) -> bool:
    """Whether the set is the 𝒳 of x or the Θ of θ."""
    own = letter(value).rstrip("'")
    return group.name in (rf"\mathcal{{{own.upper()}}}", "\\" + own[1:].capitalize())


def information(function: Term) -> str:
    """Whether the name is that of an entropy, a divergence or a mutual information."""
    name = re.sub(r"\\(math[a-z]+|text|operatorname)|[{} ]", "", function.name)
    names = {"H": "entropy", "h": "entropy", "I": "information", "KL": "divergence", "D_KL": "divergence"}
    is_divergence = name == "D" and function.op == "apply" and function.signature.marks == "(|"
    return "divergence" if is_divergence else names.get(name, "")


def may_be_random(name: Term) -> bool:
    """Whether it may be a random variable or a series, unlike a lag, a weight such as ψⱼ or a parameter."""
    is_weight = _is(name, r"[abc]$|\\(psi|theta|phi|varphi|pi|alpha|beta)$")
    return not is_weight if name.op == "head" else not is_count(name) and (looks_random(name) or looks_observed(name))


def may_partition(event: Term, other: Term) -> bool:
    """A₁ and A₂ may, A and A′, + and −, heads and tails; and S or U may be the whole space."""
    opposed = {event.name, other.name} in ({"+", "-"}, {"H", "T"})
    return are_siblings(event, other) or event.name in (other.name + "'", "S", "U") or opposed


def may_be_quantity(name: Term) -> bool:
    """The capitals for counts and for the state of a gas."""
    return _is(name, r"[KNTV]$")


def is_part_of(name: Term, variable: Term) -> bool:
    """Whether the name may be made from the variable, as z₁, zⱼ and z̄ are from z. Another value, z′, is not."""
    return letter(name).lower() == letter(variable).lower() and not are_siblings(name, variable)
