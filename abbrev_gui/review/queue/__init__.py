"""The left of the review page: search, queues, and the documents in one."""
