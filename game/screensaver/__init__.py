"""A show that directs itself: a scene is a plan, a `ScenePlayer` plays one, and the `Director` fades between them."""
