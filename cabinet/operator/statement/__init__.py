"""A closed period, for the venue: `figures` works it out, `words` labels it, `page` prints it.

`rows` gives its figures to programs.
"""
