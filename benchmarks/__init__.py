"""Speed, measured against baselines taken in the same run."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
