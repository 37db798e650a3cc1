"""Gives pieces their edits."""

from __future__ import annotations

from ..._engine.events import Node
from .edits import Edit, StandIn
from .pieces import Cut, Piece, Unbreakable


def new_edits(pieces: list[Piece]) -> list[Edit]:
    """Give the pieces copies of their edits, and return those for the caller to change."""
    copies = {old: Edit(old) for old in {piece.edit for piece in pieces}}
    for piece in pieces:
        piece.edit = copies[piece.edit]
    return list(copies.values())


def give_stand_in(pieces: list[Piece], stand_in: StandIn) -> None:
    for edit in new_edits(pieces):
        edit.stand_in, edit.doubted = stand_in, None


def keep_whole(pieces: list[Piece], stand_in: StandIn, node: Node, after: Cut) -> None:
    """No cut should fall inside a stand-in."""
    unbreakable = Unbreakable(node, pieces[0].offset)
    unbreakable.after, stand_in.start = after, pieces[0].start
    for piece in pieces:
        piece.unbreakable = unbreakable
