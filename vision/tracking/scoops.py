"""Was there a throw in a brief rest, which a hand has since scooped up?"""

from dataclasses import dataclass

from vision.dice import Doubt
from vision.pictures import Picture
from vision.thumbnails import Thumbnail, Thumbnailer
from vision.tracking.brief_rests import BriefRest
from vision.tracking.inventory import Inventory, Lying
from vision.tracking.stillness import Frame

REACH_SIZES = 2.0  # from a hand to a die that it may have taken between two frames
_TOP_SIZES = 0.4  # from a die's centre
_FINGER = 0.02  # the confidence under which a thing that touches a moving hand is a part of it


@dataclass(frozen=True)
class Scoop:
    """`clear` is the view before the rest, and `now` the first steady one after it."""

    thumbnailer: Thumbnailer
    clear: Thumbnail
    rest: BriefRest
    now: Frame

    @property
    def shows_news(self) -> bool:
        """Whether the rest is worth reading."""
        return bool((self.thumbnailer.changes(self.rest.last.thumbnail, self.clear) & (1 - self.rest.hands)).any())

    def is_near_a_hand(self, lying: Lying) -> bool:
        return self._is_under(self.rest.hands, lying)

    def thrown(self, dice: Inventory) -> list[Lying]:
        """The dice that came, if any that lay still in the open has been taken. Those seen badly are doubted."""
        just_stopped = dice.finish([self.rest.first.picture])
        after = self.rest.soon_after
        turning = [each for each in just_stopped if not (after and each.is_in(after.picture))]
        thrown = []
        any_taken = False
        for each in dice.come:
            if self.is_near_a_hand(each):
                if each.die.confidence > _FINGER:
                    thrown.append(each.doubted(Doubt.HIDDEN))
            elif each in turning:
                thrown.append(each.doubted(Doubt.UNCLEAR))
            else:
                # A palm of the table's own colour can pass for a shadow.
                thrown.append(each.doubted(Doubt.HIDDEN) if self._is_under(self.rest.shade, each) else each)
                any_taken |= each.die.confidence > _FINGER and self._was_taken(each)
        return thrown if any_taken else []

    def _was_taken(self, lying: Lying) -> bool:
        """A quick hand may pass between two frames. Then the die must be quite gone, and not have only tipped over."""
        if lying.is_in(self.now.picture):
            return False
        news = self.thumbnailer.changes(self.now.thumbnail, self.clear)
        return self._is_under(self.rest.reached, lying) or not self._is_under(news, lying, REACH_SIZES)

    def _is_under(self, mask: Picture, lying: Lying, radius_sizes: float = _TOP_SIZES) -> bool:
        return self.thumbnailer.is_under(mask, lying.spot, radius_sizes)
