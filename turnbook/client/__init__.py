"""Talk to a server, sign moves and keep evidence. docs/client.md has examples."""

from turnbook.client.client import Client
from turnbook.client.connection import Refused, Unproven, Unreachable
from turnbook.client.session import ProofWarning

__all__ = ["Client", "ProofWarning", "Refused", "Unproven", "Unreachable"]
