"""Where one reading of some dice gives way to another: at each limit of time, and at each limit of count."""

import pytest

from dicewell.simulator.script import WantedDie
from dicewell.table import Camera
from rules.engine import claims, kits, landings, partings, questions
from rules.engine.asking import Question, Seen
from rules.engine.evidence import Evidence, Lie
from rules.engine.partings import Fit
from rules.faces import MOST_DICE, DieFace
from tests.driver import AT, TRAY, table_of, with_traits
from tests.journeys.test_readings import books, played
from vision import Settled

BOTH = frozenset({0, 1})


def faces(dice):
    return [DieFace(kind, int(value)) for kind, value in (die.split(":") for die in dice.split())]


def is_joined(found):
    """True or False if the landing surely is or is not more of roll 1, and None if the table asks."""
    return None if isinstance(found, Question) else found.parts[0].roll == 1


@pytest.mark.parametrize(("seconds", "joined"), [(3, True), (3.1, None), (15, None), (15.1, False)])
def test_a_die_joins_a_throw_or_is_asked_about_or_is_a_roll_by_how_late_it_is(seconds, joined):
    campaign = played("dash", "throw d6:6 d6:2; wait 30; add d6:3").campaign
    evidence = Evidence({1: Lie(stayed=BOTH, landed=seconds, is_pressed=False)})
    assert is_joined(landings.read(campaign, 2, evidence)) is joined


@pytest.mark.parametrize(("seconds", "joined"), [(19.9, True), (20, None)])
def test_a_reroll_is_asked_about_once_its_roll_is_cold(seconds, joined):
    campaign = played("portentious", "throw d10:9 d10:2; tap SEAT1; wait 30; add d10:7").campaign
    evidence = Evidence({1: Lie(stayed=frozenset({0}), lifted=frozenset({1}), touched=seconds)})
    assert is_joined(landings.read(campaign, 2, evidence)) is joined


@pytest.mark.parametrize(("seconds", "owner"), [(19.9, None), (20, 1)])
def test_dice_may_have_been_put_back_only_while_their_roll_is_warm(seconds, owner):
    campaign = played("dash", "kits; throw d6:6/red; sweep; wait 30; throw d6:6/red").campaign
    found = landings.read(campaign, 2, Evidence({1: Lie(lifted=frozenset({0}), cleared=seconds)}))
    assert found.parts[0].owner == owner


@pytest.mark.parametrize("asked_of", [1, 2])
@pytest.mark.parametrize(
    ("first", "are_together"),
    [
        (Lie(landed=20), True),
        (Lie(landed=20.1), False),
        (Lie(landed=10, cleared=4.9), True),
        (Lie(landed=10, cleared=5), False),
    ],
)
def test_two_throws_are_together_if_the_first_still_lay_there_and_had_not_for_long(asked_of, first, are_together):
    campaign = played("dash", "throw d6:6 d6:2; add d6:3 d6:1").campaign
    crowd = claims.crowd_of(campaign, asked_of, Evidence({1: first, 2: Lie(landed=5)}))
    assert list(crowd) == ([1, 2] if are_together else [asked_of])


@pytest.mark.parametrize(("seconds", "is_asked"), [(0, False), (0.5, True), (6, True), (6.1, False)])
def test_a_declaration_may_have_taken_the_wrong_throw_only_if_the_other_came_just_after(seconds, is_asked):
    campaign = played("dash", "Ada declares 2; throw d6:6 d6:2; add d6:3 d6:1").campaign
    evidence = Evidence({1: Lie(stayed=BOTH, landed=1 + seconds), 2: Lie(stayed=BOTH, landed=1)})
    assert isinstance(claims.tapped(campaign, 2, 2, evidence), Question) is is_asked


@pytest.mark.parametrize(
    ("lie", "is_lent"),
    [(Lie(stayed=BOTH, landed=15), True), (Lie(stayed=BOTH, landed=15.1), False), (Lie(landed=1), False)],
)
def test_a_helpers_lone_die_may_be_lent_while_the_roll_that_they_helped_is_landing(lie, is_lent):
    campaign = played("dash", "kits; tap SEAT2; tap SPEND; wait 5; throw d6:4/red d6:2/red").campaign
    red, blue, _ = campaign.kits
    assert kits.without_help_dice(campaign, [red, blue], Evidence({1: lie})) == [red, 0 if is_lent else blue]
    assert kits.without_help_dice(campaign, [blue, blue], Evidence({1: lie})) == [blue, blue]


def test_a_helper_who_waits_for_the_next_roll_may_lend_while_another_is_landing():
    campaign = played("dash", "kits; throw d6:4/red d6:2/red").phone("dash/assist", 2).campaign
    _, blue, _ = campaign.kits
    assert kits.without_help_dice(campaign, [blue], Evidence({1: Lie(stayed=BOTH, landed=1)})) == [0]


@pytest.mark.parametrize(
    ("owners", "evidence", "throws"),
    [
        ([0, 1, 0, 1], Evidence(), [[0, 2], [1, 3]]),
        ([0, 1], Evidence(), [[0], [1]]),
        ([0, 0], Evidence(), [[0, 1]]),
        ([0, 1], Evidence(knocked=1), [[0, 1]]),
        ([0, 1], Evidence(is_unseen=True), [[0, 1]]),
        ([0] + [1] * MOST_DICE, Evidence(), [list(range(MOST_DICE + 1))]),
    ],
)
def test_a_landing_is_parted_among_its_owners_only_if_it_is_surely_theirs(owners, evidence, throws):
    campaign = played("dash", "kits").campaign
    seen = [Seen(1 + place, 1, kit=[*campaign.kits][owner]) for place, owner in enumerate(owners)]
    assert questions.throws_in(campaign, faces("d6:3 " * len(owners)), evidence, seen) == throws


@pytest.mark.parametrize(
    ("game", "wish", "dice", "fit"),
    [
        ("dash", "2", "d6:1", Fit.SHORT),
        ("dash", "2", "d6:1 d6:2", Fit.WHOLE),
        ("dash", "2", "d6:1 d6:2 d6:3", Fit.WRONG),
        ("portentious", "slip", "d10:9 d10:2", Fit.WHOLE),
        ("portentious", "slip", "d10:9", Fit.SHORT),
        ("ironsworn", "", "d10:9 d10:2", Fit.SHORT),
        ("ironsworn", "", "d6:1 d6:2 d10:2", Fit.WRONG),
        ("dice", "1d6!", "d6:6", Fit.WHOLE),
        ("dice", "1d20+1d4", "d4:2", Fit.SHORT),
        ("dice", "1d20+1d4", "d4:2 d8:2", Fit.WRONG),
        ("dice", "1d20+1d4", "d8:2", Fit.FOREIGN),
        ("dice", "1d20+1d4", "d4:2 d20:2", Fit.WHOLE),
    ],
)
def test_how_dice_suit_a_declaration(game, wish, dice, fit):
    campaign = played(game, f"Ada declares {wish}").campaign
    assert partings.fits(campaign, faces(dice)) == {1: fit}
    assert partings.fits(campaign, faces(dice), 2) == {}


@pytest.mark.parametrize(("count", "ways"), [(10, 6), (11, 0)])
def test_a_heap_is_parted_only_if_it_has_ten_dice_or_fewer(count, ways):
    campaign = (
        table_of("dice").phone("enter-dice", dice=[1 + n % 6 for n in range(count)], kinds=["d6"] * count).campaign
    )
    assert len([*partings.partings(campaign, partings.dice_of(campaign, 1), [1])]) == ways


@pytest.mark.parametrize(
    ("at", "is_asked"),
    [
        ("2026-01-31T22:00:00+00:00", True),
        ("2026-01-31T22:00:01+00:00", False),
        ("2026-02-09T20:00:00", True),
        ("", True),
    ],
)
def test_dice_that_are_found_after_a_break_of_hours_were_no_roll(at, is_asked):
    table = played("dash", "unplug camera")
    assert table.campaign.last.at == AT
    for event in (Camera(TRAY), Settled((table.die(WantedDie("d6", 6)),))):
        table.machine.take(event, table.now, at)
    assert bool(table.question) is is_asked


def test_dice_that_are_found_during_a_fairness_test_are_no_roll():
    table = played("dash", "unplug camera").phone("trial", die="d6").play("plug camera")
    table.take(Settled((table.die(WantedDie("d6", 6)),)))
    assert (books(table), sum(table.campaign.trial.counts)) == ("", 0)


@pytest.mark.parametrize(
    ("then", "total"),
    [("wait 1", 5), ("sweep", 12), ("wait 5; sweep", 5), ("lift 1; lift 1", 12)],
)
def test_a_lifted_die_is_disadvantage_unless_the_rest_soon_follow(then, total):
    assert played("portentious", f"throw d10:2 d10:3 d10:9; lift 3; {then}").roll.figures["total"] == total


def test_a_lift_is_undone_with_its_throw_unless_something_came_between():
    table = played("portentious", "kits; throw d10:2/red d10:3/red d10:9/red; lift 3")
    assert books(table.phone("undo")) == ""
    table = played("portentious", "kits; throw d10:2/red d10:3/red d10:9/red").phone("momentum", character=2, by=1)
    was = table.momentum
    assert (table.play("lift 3").phone("undo").roll.figures["total"], table.momentum) == (12, was)


def test_a_question_of_whose_lapses_when_its_claimant_takes_a_later_roll():
    table = played("dash", "throw d6:6; add d6:2; tap SEAT1; tap SEAT2")
    assert table.question[0] == "Which are Bo's?"
    assert table.phone("enter-dice", 3, dice=[4, 4]).question[0] == "Which are Bo's?"
    assert table.phone("enter-dice", 2, dice=[5, 5]).question is None


def test_a_question_of_whose_outlasts_an_earlier_roll_of_its_claimant():
    table = played("dash", "throw d6:4 d6:1; tap SEAT2; wait 30; throw d6:6 d6:2; tap SEAT1").phone(
        "dispute", 2, roll=2
    )
    assert books(table.answer("2")) == "Bo 4 1, Ada 6, Bo 2"


def test_a_die_that_is_thrown_again_for_a_doubt_stays_in_the_landing_of_the_rest():
    table = played("dash", "throw d6:6 cocked:3; rethrow 2 d6:4; tap SEAT1; tap SEAT2")
    assert (books(table), claims.landings_of(table.roll)) == ("Ada 6 4", [table.roll.seen[0].landing])
    assert len(claims.landings_of(played("dash", "Ada declares 2; throw d6:3; throw d6:6; add d6:5").roll)) == 1


def test_a_lapsed_question_leaves_the_entry_and_the_screen_to_the_command_that_ended_it():
    table = played("dash", "Ada declares 2; Bo declares 2; throw d6:6 d6:2; Bo withdraws")
    assert (books(table), table.entry.roll) == ("Ada 6 2", None)


def test_a_throw_that_was_paid_for_keeps_its_dice_when_the_payment_is_spent_on_it():
    table = played("dash", "tap SEAT2; tap SPEND; throw d6:2 d6:1; wait 60; throw d6:6 d6:6")
    assert table.machine.question["about"] == "spent"
    assert books(table.answer("Yes")) == "2 1, 6 6"
    assert (table.campaign.pending.payments, table.entry.roll) == ((), 1)


def test_only_a_claimed_roll_that_is_not_asked_about_can_be_disputed():
    table = played("dash", "throw d6:6; tap SEAT1; wait 30; throw d6:4 d6:1; wait 30; throw d6:5 d6:2; tap SEAT2")
    assert claims.disputable(table.campaign) == [3, 1]
    assert claims.disputable(table.phone("dispute", 3, roll=3).campaign) == [1]


def test_typed_dice_are_never_taken_for_dice_that_were_put_back():
    campaign = played("dash", "kits; throw d6:6/red; sweep").phone("enter-dice", dice=[6]).campaign
    found = landings.read(campaign, 2, Evidence({1: Lie(lifted=frozenset({0}), cleared=1)}, owner=1))
    assert found.parts[0].owner == 1


def test_an_answer_to_a_doubt_brings_its_roll_back_to_the_screen():
    table = played("dash", "throw d6:4 cocked:2; wait 30; add d6:3 d6:1").answer("It is 6")
    assert (table.facts["shown_roll"], books(table)) == (1, "4 6, 3 1")


def test_in_blades_help_that_went_on_an_unclaimed_throw_costs_its_helper():
    table = table_of("blades").phone("blades/assist", 2).play("throw d6:2; wait 60; throw d6:6")
    assert table.answer("Yes").stress == [0, 1, 0, 0]


def test_a_roll_keeps_its_owners_points_when_the_help_was_for_another():
    table = played("dash", "tap SEAT3; tap SPEND; wait 5").phone("dash/spend", 2, points=2)
    table.play("throw d6:6 d6:2; add d6:6 d6:6").phone("claim", 2, roll=1).answer("No")
    assert [each.character for each in table.campaign.rolls[1].payments] == [2, 2]
    assert [each.character for each in table.campaign.pending.payments] == [3]


def test_a_loss_that_stands_after_a_burn_is_taken_once():
    table = with_traits(momentum=8).play("throw d10:2 d10:3").phone("portentious/claim-as", 1, roll=1, trait="reason")
    table.phone("momentum", character=1, by=-1).phone("burn", 1, roll=1).answer("Yes")
    assert (table.roll.lost, table.momentum[0]) == (0, 0)
