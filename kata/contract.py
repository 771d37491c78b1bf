"""Names that people script against."""

ADAPTER = "adapter.py"
JSON_FORMAT = 1
DEFAULT_TIMEOUT = 5.0  # Seconds, for one call or one test.
# A child that is given this many seconds has no limit on its memory either.
NO_LIMIT = 24 * 60 * 60
