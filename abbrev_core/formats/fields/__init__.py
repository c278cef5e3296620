"""What a record's fields are called, and how they become a document."""
