"""The client's logic, written once as coroutines. `blocking` wraps them for `Client`."""
