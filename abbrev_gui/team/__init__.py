"""The Team page, and the commands by which files go out to curators and come back."""
