"""The instructor's verbs: typed arguments in, data out, nothing printed. The command line has the defaults.

Each loads only what it needs, so that entering one mark does not wait for nbgrader or the sandbox.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
