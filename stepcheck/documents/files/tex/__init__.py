"""Reading TeX.

`tokens` is the input, and `expander` runs it with the commands of `kernel`. `reader` cuts what is left into pieces, and
`inputs` leads it from file to file.
"""

from .fragments import acts_in_prose, expanded
from .reader import TexReader
from .roots import reader_for

__all__ = ["TexReader", "acts_in_prose", "expanded", "reader_for"]
