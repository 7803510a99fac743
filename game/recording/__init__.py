"""Pictures and films of a world: what to show (framing), the frames (film), and the file (export)."""
