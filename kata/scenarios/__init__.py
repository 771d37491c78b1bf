"""Runs Gherkin features against a solution's adapter, as a pytest plugin."""
