"""Reading a project's documents, one by one and in queues."""
