"""A world that can be put anywhere on any timeline."""

from engine.warming import Compiling
from engine.world import World
from game.play.history.timeline import Chapter, Timeline


class Playhead:
    def __init__(self, world: World, timeline: Timeline, chapter: int = 0) -> None:
        """`world` has had the edits up to that of `chapter`."""
        self.world, self.timeline = world, timeline
        self._index = chapter  # of the last chapter whose edit is applied

    @classmethod
    def before(cls, timeline: Timeline, generation: int) -> "Playhead":
        """With a world of its own, at the latest checkpoint on the way to a generation."""
        playhead = cls(World(compiling=Compiling.IF_REQUIRED), timeline)
        playhead.restore(timeline, generation)
        return playhead

    @property
    def chapter(self) -> Chapter:
        return self.timeline.chapters[self._index]

    def cue(self, timeline: Timeline, generation: int) -> None:
        """Get as near to a generation as checkpoints allow. `advance` does the rest."""
        index, now = self._index, self.world.generation
        on_the_way = (
            index <= timeline.chapter_at(generation)
            and timeline.chapters[index] is self.chapter
            and now <= timeline.last_of(index, generation)
        )
        nearest, checkpoint = timeline.checkpoint_before(generation)
        if not on_the_way or (nearest, checkpoint.generation) > (index, now):
            self.restore(timeline, generation)
        self.timeline = timeline
        self.advance(self.world.generation)

    def advance(self, target: int | None, deadline: float | None = None) -> bool:
        """Like `World.advance`, replaying the edits on the way."""
        for chapter in self.timeline.chapters[self._index + 1 :]:
            if target is not None and chapter.edit.generation > target:
                break
            if not self.world.advance(chapter.edit.generation, deadline):
                return False
            self.world.apply(chapter.edit)
            self._index += 1
        return self.world.advance(target, deadline)

    def branch(self, timeline: Timeline) -> None:
        """Apply the last edit of a timeline that branches here."""
        self.world.apply(timeline.chapters[-1].edit)
        self.timeline = timeline
        self._index = len(timeline.chapters) - 1

    def restore(self, timeline: Timeline, generation: int) -> None:
        """Go to the latest checkpoint on the way to a generation, wherever the world is now."""
        index, checkpoint = timeline.checkpoint_before(generation)
        self.world.restore(checkpoint)
        self.timeline, self._index = timeline, index
