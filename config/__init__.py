"""Settings, the ASGI application, and the `duchess` command."""
