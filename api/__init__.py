"""REST and websockets: parse, call a service, answer."""
