"""Replacing the key that signs receipts and exports."""

import secrets
from collections.abc import Iterable

import msgspec

from app.club.service import Service
from app.platform.errors import Refused
from app.platform.store.backup.snapshot import Copy, key_ring_in
from app.platform.store.signing_keys import KeyRing


def rotate(service: Service) -> None:
    """Replaces the signing key. The old key signs a handover to the new one, and is then deleted."""
    ring, new_key = service.key_ring(), secrets.token_hex(32)
    old = service.signer_of(ring)
    handover = old.hand_over(service.signer_of(KeyRing(new_key, "", b"[]")).public_key)
    new = KeyRing(new_key, ring.secret, msgspec.json.encode([*old.handovers, handover]))
    if not service.store.signing_keys.replace(ring.private_key, new):
        raise Refused("conflict", "key_changed", "The key was changed by someone else just now.")


def recover(service: Service, backup: Iterable[Copy]) -> None:
    saved, left = key_ring_in(backup), service.store.signing_keys.read()
    if not saved.private_key:
        raise Refused("invalid", "no_key", "That backup holds no signing key.")
    if left.secret and not left.private_key and (saved.secret, saved.handovers) != left[1:]:
        detail = "That backup is another store's, or was made before the key's last rotation."
        raise Refused("invalid", "wrong_key", detail)
    _fill_gap(service, saved)


def start_anew(service: Service) -> None:
    """Replaces a lost signing key. No handover links the new key to the lost one."""
    _fill_gap(service, KeyRing(secrets.token_hex(32), secrets.token_hex(32), b"[]"))


def _fill_gap(service: Service, ring: KeyRing) -> None:
    if not service.store.signing_keys.replace("", ring):
        detail = "This store has its signing key. `turnbook key rotate` replaces it."
        raise Refused("conflict", "key_exists", detail)
    service.store.drop_address_index()
