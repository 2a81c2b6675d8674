"""The OpenAPI and AsyncAPI descriptions of the API, generated from the code."""
