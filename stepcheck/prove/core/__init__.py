"""What every rule works with. `Algebra` leads to the other parts."""

from .algebra import Algebra
from .applying import applied, cited, instance, meets, reading
from .area import Area, Rulebook, SignTest, kind_of
from .citations import DEFINITION, GIVEN, Reason, Reasons
from .conditions import ASSUME, RETRY, STOP, UNDEFINED, Mode, Unmet
from .goals import nested
from .progress import Progress
from .statements import for_all_indices, infinite_sign, is_finite, membership, negation
from .wording import sign_through_logs

__all__ = [
    "ASSUME", "DEFINITION", "GIVEN", "RETRY", "STOP", "UNDEFINED", "Algebra", "Area", "Mode", "Progress", "Reason",
    "Reasons", "Rulebook", "SignTest", "Unmet", "applied", "cited", "for_all_indices", "infinite_sign", "instance",
    "is_finite", "kind_of", "meets", "membership", "negation", "nested", "reading", "sign_through_logs",
]  # fmt: skip
