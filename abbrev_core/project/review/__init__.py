"""A curator at work, without a screen."""
