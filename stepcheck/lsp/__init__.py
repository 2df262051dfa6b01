"""The language server.

`server` speaks the protocol, `buffers` keeps each open file's verdicts up to date through a `checker`, and `views`
turns verdicts into diagnostics, hovers and edits.
"""

from .server import serve

__all__ = ["serve"]
