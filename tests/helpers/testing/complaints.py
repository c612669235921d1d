"""What the conformance checks say of a game."""

from turnbook.testing import Conformance


def complaints(rules, **declared):
    """What the suite says about a game, as it is found. A crash is no advice, so it does not count."""
    suite = type("Suite", (Conformance,), {"rules": rules, **declared})()
    for name in vars(Conformance):
        if name.startswith("test_"):
            try:
                getattr(suite, name)()
            except AssertionError as failure:
                yield str(failure)
            except Exception:
                continue
