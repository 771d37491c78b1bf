"""Names that people script against."""

ADAPTER = "adapter.py"
JSON_FORMAT = 1
DEFAULT_TIMEOUT = 5.0  # Seconds, for one call or one test.
