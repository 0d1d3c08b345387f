"""The exact odds of any video poker paytable, and its best holds."""
