"""Bounds that only save work. Past one, a proof may be missed, but none can be wrong.

Those that belong to one search stand at the top of its module. `Budget.spend` is told what a step costs.
"""

RECHECKED_SUGGESTIONS = 6  # each costs a new proof of the claim
RECHECKED_CONDITIONS = 20  # each costs a proof of the condition
PLAIN_CONDITION = 4  # the size of x_i > 0, which no search would prove
WORK_PER_NODE = 40  # a long claim needs more work just to be normalised
DEEPEST_SPLIT = 2  # cases inside cases multiply
TINY = 3  # terms of a form for which a costly test is still cheap
SHORT_FACTOR = 4  # terms of a factor whose sign is worth every method
SHORT = 6  # terms of a form whose sign is asked for on the off chance
SMALL_BASE = 12  # a larger square is only known not to be negative, so that it need not be expanded
SMALL_SUMMAND = 25  # a larger summand's sign is left to the cheap methods
THOROUGH_FACTOR = 12  # a goal is worth this many times the questions of a side condition
MOST_LINEAR_FACTS = 40  # elimination may square their number at each step
MOST_ATOMS_TRIED = 6  # each atom that is expanded about a bound asks a question per coefficient
MOST_SQUARES_TRIED = 5  # each completed square asks about a longer form
LONGEST_EXPANDED = 200  # terms; expanding multiplies them
LONGEST_SQUARED = 50  # terms; squaring squares their number
MOST_BERNSTEIN = 12  # coefficients; the change of basis is quadratic in them
MOST_COEFFICIENTS = 40  # for roots and Bernoulli polynomials, whose cost the budget does not count
MOST_MEAN_TERMS = 8  # every subset of them is tried
FINEST_WEIGHT = 100  # the weights' denominator becomes an exponent
MOST_VARIED = 4  # each symbol costs a search for a minimum
MOST_ORDERED = 4  # every order of them is tried
MOST_COMPARED = 10  # each value of a monotone function is compared with the earlier ones
GAMMA_STEPS = 4  # how far below zero 1/Γ is followed; a shifted binomial coefficient needs few
MOST_PEELED = 20  # factors taken off a symbolic power, each multiplied out
MOST_EXPONENTIALS = 30  # they are compared in pairs
HIGHEST_ROOT = 6  # both sides are raised to this power
MOST_ANGLES = 8  # uses of the addition formula for one multiple of an inverse function
HIGHEST_WEIGHT = 9  # degree of the polynomial in a geometric sum; each adds a power of r − 1
MOST_RANGES = 2  # every theorem on sums is tried for each
HIGHEST_POLE = 19  # each order is one partial fraction
MOST_LOGARITHMS = 4  # in Bertrand's test; notes seldom go past log log t
MOST_RIVALS = 3  # pairs of terms for which a condition is sought that makes one the larger
INVERSE_MARGIN = 10**6  # what stays above one over this is taken to stay away from zero
MOST_DECAYS = 4  # extra factors exp(−bx) in a Bose integral, each one partial fraction
MOST_VENN_EVENTS = 3  # n events give 3ⁿ inequalities
MOST_CLEARED = 2  # inverses multiplied away, one on each side
