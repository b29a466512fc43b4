import itertools
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Clock, Modifier, RuleError, dash
from rules.dash import (
    Action,
    Band,
    Character,
    Consequence,
    Dots,
    Harm,
    HouseRules,
    Push,
    Reminder,
    Scene,
    Talent,
)

MARA = Character("Mara", Dots(finesse=2, talk=1, move=1), momentum=3)
TOM = Character("Tom")


@pytest.mark.parametrize(
    ("dice", "zero_dice", "band", "gain"),
    [((6, 2), False, "full", 2), ((6, 2), True, "bad", 0), ((6, 6), False, "critical", 3), ((6, 6), True, "full", 2)],
)
def test_the_worked_throws(dice, zero_dice, band, gain):
    outcome = dash.resolve(dice, zero_dice=zero_dice)
    assert (outcome.band, outcome.gain) == (band, gain)


def test_a_push_costs_two_and_cancels_the_gain():
    stakes = dash.attempt(MARA, Action.FINESSE, pushes=[Push.DIE])
    outcome = stakes.resolve([6, 6, 1])
    assert (outcome.band, outcome.settled(MARA.spend(stakes.cost)).momentum) == (Band.CRITICAL, 1)


def test_a_partials_gain_pays_to_resist_it():
    after = dash.resolve([4]).settled(TOM)
    resisted = dash.resist([5, 3, 1], momentum=after.momentum)
    assert (after.momentum, resisted.settled(after).momentum) == (3, 0)
    assert Consequence.at_risk(2, Harm.WORSE_CONDITION, "Tom").after(resisted).amount == 1


def test_stress_that_fills_empties_and_takes_out():
    after = replace(TOM, stress=3).take_stress(2)
    assert (after.stress, after.taken_out, after.new_scene().taken_out) == (0, True, False)
    assert replace(TOM, stress=3).take_stress(2, HouseRules(stress_size=6)).stress == 5


def by_the_book(dice):
    return "critical" if dice.count(6) > 1 else {6: "full", 5: "partial", 4: "partial"}.get(max(dice), "bad")


@pytest.mark.parametrize("pool", range(1, 7))
def test_every_throw_has_its_band_and_they_add_up_to_the_odds(pool):
    bands = Counter()
    for dice in itertools.product(range(1, 7), repeat=pool):
        outcome = dash.fortune(dice)
        assert outcome.band == by_the_book(dice)
        assert {dice[place] for place in outcome.counted} == {max(dice)}
        bands[outcome.band] += 1
    assert dash.odds(pool) == {band: Fraction(bands[band], 6**pool) for band in Band}


@pytest.mark.parametrize("pool", [-1, 0, 2, 5, 12, 50])
def test_the_odds_agree_with_icepool(pool):
    if pool > 0:
        bands = icepool.d6.pool(pool).highest(2).expand().map(lambda two: by_the_book([*two]), star=False)
    else:
        bands = icepool.d6.lowest(2).map(lambda die: by_the_book([die]))
    assert dash.odds(pool) == {band: bands.probability(band.value) for band in Band}


def test_an_outcome_names_each_modifier():
    roller = replace(MARA.advance(Talent("locks")), steadied=True)
    reminders = [Reminder("set up for effect"), Reminder("escalated risk", "dogs")]
    stakes = dash.attempt(
        roller, "finesse", helpers=[TOM], tension=True, talents=["locks"], reminders=reminders, extra_dice=-1
    )
    assert (stakes.dice, stakes.risk, stakes.effect, stakes.earns) == (4, 2, 3, False)
    sources = [each.source for each in stakes.resolve([6, 6, 1, 1]).modifiers]
    assert sources[:4] + sources[-1:] == ["Finesse", "help from Tom", "added tension", "talent: locks", "Critical"]


def test_steps_are_summed_before_they_are_clamped():
    stakes = dash.attempt(MARA, "finesse", effect=3, pushes=["effect"])
    outcome = stakes.resolve([6, 6])
    assert outcome.effect == 4
    assert replace(outcome, modifiers=(*outcome.modifiers, Modifier("reduced effect", -1, "effect"))).effect == 4


def test_a_reminder_raises_the_risk_or_closes_the_approach():
    assert dash.attempt(MARA, "talk", reminders=[Reminder("escalated risk")]).risk == 3
    with pytest.raises(RuleError, match="closed"):
        dash.attempt(MARA, "talk", reminders=[Reminder("lost opportunity")])


def test_the_suggested_consequences_suit_the_band():
    bad, partial, full = ({each.harm for each in Consequence.choices(dash.resolve([die]), "Mara")} for die in (1, 4, 6))
    assert (bad - partial, partial - bad, full) == ({Harm.LOST_OPPORTUNITY}, {Harm.REDUCED_EFFECT}, set())


def test_a_consequence_may_be_resisted_once():
    taken = Consequence.at_risk(2, Harm.WORSE_CONDITION, "Tom").after(dash.resist([1]))
    assert taken.amount == 2
    with pytest.raises(RuleError, match="only once"):
        taken.after(dash.resist([6]))


def test_a_set_up_earns_momentum_but_ticks_nothing():
    outcome = dash.attempt(MARA, "talk", set_up=True).resolve([5])
    assert (outcome.gain, outcome.progress, len(Scene().set_up(outcome).reminders)) == (1, 0, 1)


def test_a_critical_resist_steadies_one_action():
    steadied = dash.resist([6, 6]).settled(MARA)
    assert dash.attempt(steadied, "talk").risk == 1
    assert not dash.resolve([3]).settled(steadied).steadied


@pytest.mark.parametrize(
    ("rule", "differs"),
    [
        ({"zero_dice_crit": True}, lambda house: dash.resolve([6, 6], zero_dice=True, house=house).band == "critical"),
        ({"momentum_cap": 4}, lambda house: MARA.gain(3, house).momentum == 4),
        ({"carry_momentum": True}, lambda house: MARA.new_session(house).momentum == 3),
        ({"assisted_roll_earns": True}, lambda house: dash.attempt(MARA, "talk", helpers=[TOM], house=house).earns),
        ({"effect_max": 3}, lambda house: dash.resolve([6, 6], effect=3, house=house).effect == 3),
        (
            {"talent_bonus": "risk"},
            lambda house: dash.attempt(MARA.advance(Talent("x")), "talk", talents=["x"], house=house).risk == 1,
        ),
    ],
)
def test_a_house_rule_changes_its_ruling(rule, differs):
    assert (differs(HouseRules()), differs(HouseRules(**rule))) == (False, True)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (lambda: dash.resolve([7]), "A d6 has no 7"),
        (lambda: dash.resolve([]), "at least one"),
        (lambda: dash.resolve([1, 2, 3], zero_dice=True), "throw two"),
        (lambda: dash.attempt(replace(TOM, momentum=1), "talk", pushes=["die"]), "has 1 momentum, and needs 2"),
        (lambda: dash.attempt(replace(TOM, taken_out=True), "talk"), "must push"),
        (lambda: dash.attempt(MARA, "talk", helpers=[MARA]), "themselves"),
        (lambda: dash.attempt(MARA, "talk", pushes=["die"], house=HouseRules(max_pushes=0)), "limits pushes"),
        (lambda: dash.attempt(MARA, "talk", helpers=[TOM], house=HouseRules(max_assists=0)), "limits helpers"),
        (lambda: dash.resist([1, 2], momentum=1), "needs 2"),
        (lambda: dash.resist([1, 2], momentum=0, zero_dice=True), "zero dice"),
        (lambda: MARA.flashback(3), "0 to 2"),
        (lambda: Character.create("X", Dots(3, 1), concept="", ties=["a"]), "at most 2"),
        (lambda: Clock("goal", 5), "4, 6 or 8"),
        (lambda: HouseRules().changed({"stres_size": 6}), "Did you mean stress_size"),
    ],
)
def test_the_impossible_is_refused_in_a_players_words(request_, words):
    with pytest.raises(RuleError, match=words):
        request_()


@given(
    st.lists(
        st.tuples(st.sampled_from([dash.resolve, dash.resist]), st.lists(st.integers(1, 6), min_size=1, max_size=5))
    ),
    st.integers(2, 9),
)
def test_momentum_stays_in_range(rolls, cap):
    sheet, house = TOM, HouseRules(momentum_cap=cap)
    for kind, dice in rolls:
        if sheet.can_afford((outcome := kind(dice)).cost):
            sheet = outcome.settled(sheet, house)
        assert 0 <= sheet.momentum <= cap


@given(st.sampled_from([4, 6, 8]), st.lists(st.integers(-9, 9)))
def test_a_clock_loses_ticks_past_either_end(size, ticks):
    clock = Clock("goal", size)
    for each in ticks:
        was, clock = clock.filled, clock.tick(each)
        assert clock.filled == sorted([0, was + each, size])[1]


def test_stakes_pass_all_that_they_hold_to_their_odds_and_their_outcome():
    house = HouseRules(zero_dice_crit=True, effect_max=3)
    stakes = dash.attempt(TOM, "talk", risk=3, effect=0, set_up=True, house=house)
    outcome = stakes.resolve([6, 6])
    assert (stakes.odds()[Band.CRITICAL], stakes.effect, stakes.resolve([6, 1]).band) == (Fraction(1, 36), 0, Band.BAD)
    assert (outcome.band, outcome.risk, outcome.effect, outcome.effect_max) == (Band.CRITICAL, 3, 1, 3)
    plain = dash.attempt(TOM, "talk", tension=True).resolve([6])
    assert (plain.risk, plain.effect, plain.set_up, len(Consequence.choices(plain, "Tom"))) == (2, 2, False, 3)
    assert (dash.resolve([6]).risk, dash.resolve([6]).effect, dash.resolve([6]).forgone) == (2, 2, 0)


@pytest.mark.parametrize(("named", "reminder", "risk"), [(3, "escalated risk", 3), (1, "set up for less risk", 1)])
def test_risk_stays_from_one_to_three(named, reminder, risk):
    assert dash.attempt(TOM, "talk", risk=named, reminders=[Reminder(reminder)]).risk == risk


def test_a_consequence_carries_its_note_and_is_sized_by_its_rolls_risk():
    after = {harm: Consequence.at_risk(2, harm, "Tom", "Fire") for harm in Harm}
    assert [(each.amount, each.note) for each in after.values()] == [(size, "Fire") for size in (1, 2, 1, 1, 2)]
    assert after[Harm.ESCALATED_RISK].after(dash.resist([6])).amount == 0
    assert Consequence.choices(dash.resolve([4], risk=3), "Tom")[:2] == [
        Consequence(Harm.REDUCED_EFFECT, "Tom", 1),
        Consequence(Harm.COMPLICATION, "Tom", 3),
    ]
    assert Consequence.choices(dash.fortune([1]), "Tom") == []


def test_clearing_a_reminder_removes_only_the_first_of_its_kind():
    dogs, rope = Reminder("escalated risk"), Reminder("set up for effect")
    assert Scene((rope, dogs, rope, dogs)).clear(dogs).reminders == (rope, rope, dogs)


def test_a_clock_is_full_at_its_size():
    assert [Clock("goal", 4, filled).tick().full for filled in (2, 3)] == [False, True]
