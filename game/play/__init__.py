"""Free play: the event loop, the table of actions, tools and history."""
