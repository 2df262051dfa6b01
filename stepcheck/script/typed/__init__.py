"""Keeping a line as it was typed, although SymPy evaluates it as it is built.

`rewriting` sends the operators and calls of the author's code through `operations`, which computes what Python and
SymPy would. Each result remembers the call that made it (`values`), and `forms` makes the term from those calls.
`importing` and `notebook` find the code to rewrite. They and `rewriting` do not load SymPy.
"""
