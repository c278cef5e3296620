"""Making models: the shipped ones, and new ones from decisions."""
