"""The solver: searches for wins, reviews of games, hints and house bots.

It loads numba, so web workers never import it.

The functions marked `@compiled` are called kernels. numba's cache notices a change only in a
function's own file, so after editing a kernel, delete this folder's `__pycache__`.
"""
