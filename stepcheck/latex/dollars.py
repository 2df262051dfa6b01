"""Which dollars in prose enclose a formula. It is pandoc's rule, so `$5 and $10` is none."""

#: No space follows an opening dollar. None comes before a closing one, and no digit after it.
OPENING, CLOSING = r"\$(?!\s)", r"(?<!\s)\$(?!\d)"

_BODY = r"(?:\\.|[^\\$])+"
#: A pattern for a formula, which is in the group `display` or `formula`.
FORMULA = rf"\$\$(?P<display>{_BODY})\$\$|{OPENING}(?P<formula>{_BODY}){CLOSING}"
