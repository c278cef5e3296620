"""The review page. `Desk` holds its state; the commands change that; the panels show it."""
