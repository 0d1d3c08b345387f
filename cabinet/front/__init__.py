"""The player's side of the glass: what is shown, what each button means, and when."""
