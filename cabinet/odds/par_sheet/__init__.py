"""The par sheet: one printable page of HTML that needs no other file."""
