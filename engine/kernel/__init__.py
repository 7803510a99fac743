"""The rule logic that both engines share: it steps several 64 x 64 windows at once, one in each vector lane."""
