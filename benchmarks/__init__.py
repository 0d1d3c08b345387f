"""Speed, measured against baselines taken in the same run."""
