"""The rule panel: named rules, toggles for any family, and the surface."""
