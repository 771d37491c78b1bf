"""The audit finds the tests that are missing. It begins in `search`.

Nothing is imported here, since `runner` is loaded by a project's Python, without kata's libraries.
"""
