"""This user's own signing key, and the public keys that they trust."""

from msgspec import Struct

from ledger.errors import Refused
from ledger.proof.keys import Keys
from ledger.verification import own_public_key
from projections.desk.desk import Actor


class OwnKey(Struct, frozen=True):
    key: str
    # The file of the private key.
    file: str


class Pinned(Struct, frozen=True):
    key: str
    name: str


def own_key(actor: Actor) -> OwnKey:
    actor.as_judge("see where the signing key is kept")
    return OwnKey(own_public_key(), str(Keys().key_file))


def pinned_keys(actor: Actor) -> list[Pinned]:
    actor.as_judge("list the pinned keys")
    return [Pinned(key, name) for key, name in Keys().pinned().items()]


def pin_key(actor: Actor, key: str, name: str) -> Pinned:
    actor.as_head_judge("pin a key")
    if not name.strip():
        raise Refused("say whose key it is")
    Keys().pin(key.strip(), name)
    return Pinned(key.strip(), name)


def unpin_key(actor: Actor, key_or_name: str) -> None:
    actor.as_head_judge("unpin a key")
    Keys().unpin(key_or_name)
