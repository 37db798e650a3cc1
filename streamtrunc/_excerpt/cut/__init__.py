"""The second step: choose the spans of a draft that fit the budgets."""
