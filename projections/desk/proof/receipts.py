"""Signs receipts for a match's history."""

from ledger.proof.receipts import Receipt
from ledger.verification import issue_receipt
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import stored_match


def sign_receipt(desk: Desk, actor: Actor, match: str) -> Receipt:
    """Signs a receipt with the key of whoever keeps the ledger. A player can have one for their own match."""
    if actor.role == "player":
        match = stored_match(desk, actor, match).id
    else:
        actor.as_judge("sign a receipt")
    return issue_receipt(desk.ledger, match, signer_for(actor))


def signer_for(actor: Actor) -> str:
    """The signer's name on a receipt. For a player it is the ledger's keeper, who signs on their behalf."""
    return f"the ledger's keeper, for {actor.name}" if actor.role == "player" else actor.name
