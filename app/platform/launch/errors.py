class CannotStart(Exception):
    """Its message is for the operator, and says what to do."""
