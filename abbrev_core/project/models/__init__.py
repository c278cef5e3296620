"""A project's models, their suggestions and their scores."""
