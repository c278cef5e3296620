"""The Pairs page: deciding across documents, screening them, and checking the result."""
