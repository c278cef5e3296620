"""The review page. Commands change a `ReviewState`, and the panels show it."""
