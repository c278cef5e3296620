"""What the curator has before them. Nothing here is a widget."""
