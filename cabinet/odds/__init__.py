"""Exact returns and best play, computed from the games' own rules.

Only the modules that do the solving import NumPy, and only when there is something to solve.
"""

import os

# The matrices here are small: a pool of BLAS threads would only take cores from the screen.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
