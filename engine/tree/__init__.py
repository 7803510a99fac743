"""Cells as a quadtree in which equal squares are stored once: what macrocell files hold and HashLife runs."""

from engine.tree.tree import Tree

__all__ = ["Tree"]
