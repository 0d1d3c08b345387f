"""The configuration: one model for validation, the operator's menu and the reference page."""
