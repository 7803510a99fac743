"""HashLife: the engine that remembers the future of every square that it has seen."""
