"""The operator's side: the menu and the reports."""
