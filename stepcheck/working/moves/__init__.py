"""The moves by general laws, in the order in which a person would try them."""

from . import algebra, calculus, equations, functions, matrices, operators, probability

#: These make a line simpler, or bring what is inside an operator to light.
SIMPLIFYING = (
    calculus.power_rule,
    calculus.drop_constant_terms,
    calculus.term_by_term,
    operators.insert_value,
    operators.separate_optimum,
    functions.log_of_product,
    functions.log_of_power,
    functions.exp_of_log,
    calculus.differentiate,
    functions.absolute_value,
    operators.split_product,
    matrices.cancel_inverse,
    matrices.squared_length,
    matrices.transpose,
    matrices.determinant,
    matrices.inverse,
    matrices.multiply_entries,
    algebra.square_of_i,
    algebra.work_out_numbers,
    algebra.collect_ungrouped,
    matrices.entry_by_entry,
    matrices.compare_entries,
    probability.variance_rules,
    probability.covariance_rules,
    probability.normal_parameters,
    probability.tower,
    probability.transpose_outside,
    operators.take_out_constants,
    operators.into_a_sum,
    operators.pick_one_term,
    probability.by_independence,
)
#: These make a line longer, for the sake of what may then be done to its terms.
EXPANDING = (
    equations.vanishing,
    calculus.short_value,
    calculus.by_an_antiderivative,
    operators.split,
    operators.multiply_out_body,
    matrices.multiply_out_matrices,
    algebra.multiply_out_complex,
    algebra.collect,
    functions.add_exponents,
    functions.power_of_product,
    matrices.transpose_a_number,
    matrices.trace,
    operators.write_out_terms,
    matrices.multiply_by_inverse,
)
#: These are tried when nothing else is left.
LAST_RESORTS = (
    algebra.cancel,
    calculus.by_parts,
    calculus.known_value,
    probability.density,
    probability.as_mean_deviation,
    probability.as_moments,
    probability.second_moment,
    probability.conditional_probability,
    functions.by_its_meaning,
    functions.recurrence,
    functions.angle_sum,
    functions.pythagoras,
    algebra.simplify_argument,
    functions.log_of_numbers,
    operators.exchange_sums,
    functions.split_exponent,
    algebra.multiply_out,
)
#: A walk may prefer one of these to all others.
OPENINGS = (
    probability.as_mean_deviation,
    probability.as_moments,
    probability.as_a_variance,
    algebra.simplify_argument,
    functions.undo_function,
    functions.join_logs,
    functions.split_exponent,
    operators.exchange_sums,
)
#: After each of these, the moves that would only undo it.
UNDOES = {
    functions.undo_function: (functions.undo_function,),
    functions.join_logs: (functions.log_of_product, functions.log_of_numbers),
    functions.split_exponent: (functions.add_exponents,),
    probability.as_mean_deviation: (probability.second_moment,),
    probability.as_a_variance: (probability.as_mean_deviation, probability.as_moments),
    probability.as_moments: (probability.second_moment,),
    probability.second_moment: (probability.as_mean_deviation, probability.as_moments),
}
