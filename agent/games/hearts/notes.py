"""What the Facilitator remembers, beside the rules' state."""

from agent.session.transaction import PublicTransaction


def floor_holder(tx: PublicTransaction) -> str | None:
    floor = tx.recall("floor")
    return floor["who"] if floor else None


def epilogue_player(tx: PublicTransaction) -> str | None:
    return next(iter(tx.recall("epilogue") or ()), None)
