"""Receipts, the check of hashes, and backups."""

from ledger.proof.receipts import Receipt
from ledger.verification import issue_receipt
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import stored_match


def sign_receipt(desk: Desk, actor: Actor, match: str) -> Receipt:
    """A player can have one of their own matches, signed with the key of whoever keeps the ledger."""
    if actor.role == "player":
        match = stored_match(desk, actor, match).id
    else:
        actor.as_judge("sign a receipt")
    return issue_receipt(desk.ledger, match, signer_for(actor))


def signer_for(actor: Actor) -> str:
    """A player asks for a signature, and does not make it."""
    return f"the ledger's keeper, for {actor.name}" if actor.role == "player" else actor.name
