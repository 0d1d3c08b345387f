"""The operator's side: the menu, the saving of settings, and the reports."""
