"""Links from a project's senses to concepts, and the vocabularies that it uses."""
