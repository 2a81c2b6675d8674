"""The REST and websocket API. Views parse a request, call a service and return its result."""
