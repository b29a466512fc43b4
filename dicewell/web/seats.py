"""Which phone holds each seat, and which have asked for one that is held."""

from dataclasses import dataclass, replace

_MOST_ASKING = 12
_TAG_LETTERS = 4


@dataclass(frozen=True)
class Claim:
    """A phone's hold on a character, or its wish for one. `phone` is a digest of its cookie."""

    campaign: str  # its identity
    character: int
    phone: str
    code: str  # that it joined with

    @property
    def tag(self) -> str:
        """A few letters, shown on the phone and to the GM, that tell one phone that asks from another."""
        return self.phone[:_TAG_LETTERS].upper()

    def is_for(self, campaign: str, character: int) -> bool:
        return (self.campaign, self.character) == (campaign, character)

    def is_by(self, campaign: str, phone: str) -> bool:
        return (self.campaign, self.phone) == (campaign, phone)


@dataclass(frozen=True)
class Seats:
    """A phone holds one seat in a campaign, and a seat is held by one phone. Each change gives a new value."""

    held: tuple[Claim, ...] = ()
    asking: tuple[Claim, ...] = ()

    def holder(self, campaign: str, character: int) -> Claim | None:
        return next((each for each in self.held if each.is_for(campaign, character)), None)

    def held_by(self, campaign: str, phone: str) -> Claim | None:
        return next((each for each in self.held if each.is_by(campaign, phone)), None)

    def asked_by(self, campaign: str, phone: str) -> Claim | None:
        return next((each for each in self.asking if each.is_by(campaign, phone)), None)

    def claimed(self, claim: Claim) -> "Seats":
        """The phone takes the seat if it is free or its own, and otherwise asks for it."""
        holder = self.holder(claim.campaign, claim.character)
        if not holder or holder.phone == claim.phone:
            return self.given(claim)
        return replace(self, asking=(*self.refused(claim).asking, claim)[-_MOST_ASKING:])

    def given(self, claim: Claim) -> "Seats":
        seats = self.freed(claim.campaign, claim.character).left(claim.campaign, claim.phone)
        return replace(seats, held=(*seats.held, claim))

    def refused(self, claim: Claim) -> "Seats":
        return replace(self, asking=tuple(each for each in self.asking if not each.is_by(claim.campaign, claim.phone)))

    def freed(self, campaign: str, character: int) -> "Seats":
        return Seats(
            tuple(each for each in self.held if not each.is_for(campaign, character)),
            tuple(each for each in self.asking if not each.is_for(campaign, character)),
        )

    def left(self, campaign: str, phone: str) -> "Seats":
        return Seats(
            tuple(each for each in self.held if not each.is_by(campaign, phone)),
            tuple(each for each in self.asking if not each.is_by(campaign, phone)),
        )
