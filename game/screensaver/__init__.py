"""A show that directs itself: scenes are plans, a take plays one, and the director fades between takes."""
