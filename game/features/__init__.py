"""One file or folder a feature. They share only `common/`, and meet through `game.play`."""
