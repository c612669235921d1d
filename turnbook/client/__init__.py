"""Talk to a server, sign moves and keep evidence. docs/client.md has examples."""

from turnbook.client.client import Client, ProofWarning
from turnbook.client.connection import Refused, Unproven, Unreachable

__all__ = ["Client", "ProofWarning", "Refused", "Unproven", "Unreachable"]
