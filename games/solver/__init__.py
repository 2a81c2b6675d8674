"""Search over engine positions. It loads numba, so web workers never import it.

The modules that use `@compiled` are the kernels. numba's cache notices a change only in a
function's own file: after editing one, delete this folder's `__pycache__`.
"""
