"""What curators decide, and the one door through which it is saved."""
