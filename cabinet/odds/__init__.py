"""Exact returns and best play, computed from the games' own rules.

Only the modules that do the solving import NumPy, and only when there is something to solve.
"""

import os

# The matrices here are small, and BLAS threads on a busy machine make solving several times slower.
# This works only if NumPy has not been imported yet.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
