"""Holding each claim that the coach makes about cards to the brute force."""

from dataclasses import astuple, replace
from itertools import takewhile
from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.coach.advice import advice_from
from spit.coach.findings import Review
from spit.coach.highlights import tip_among
from spit.coach.review import examine, review_of
from spit.coach.timeline import steps_of
from spit.language.catalogue import say
from spit.rules.actions import Choose, Play
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from tests.support import brute_force
from tests.support.learners import against_computer
from tests.support.sentences import WORDINGS, Reader, as_seen, is_true_of_a_habit
from tests.support.weaknesses import LosesRaces

RULES = (
    *["spit"] * 4,
    "speed",
    "spit+doubles",
    "spit+alternate",
    "spit+no-wrap",
    "spit+jokers+four-stacks",
    "spit+slap+doubles+jokers+alternate+no-wrap",
)


def claims_in_a_game(seed, index):
    """Each claim about both players, as its kind and whether its numbers and words are true.

    Most players are the computer's own, which share no search with the coach. They lose no races.
    """
    seed, level = f"claims/{seed}/{index}", (1, 4, 8, 13, 20, 2, 6)[index % 7]
    random = Random(f"{seed}/player")
    player = Bot(0, skill_at(level), random) if index % 3 else LosesRaces(0, level, random)
    rules = RULES[index % len(RULES)]
    record = against_computer(player, level, seed, rules, SHORT_MATCH_ROUNDS).record
    steps = list(steps_of(record))
    claims = []
    for seat in (0, 1):
        signs, moments = examine(steps, record, seat)
        readers = {
            moment: Reader(steps[moment.index :], record.notes, seat, record.rules.name)
            for moment in _all_moments(signs, moments)
        }
        for moment, reader in readers.items():
            reads_true = all(
                reader.believes(sentence, language)
                for language in WORDINGS
                for sentence in _sentences(moment, steps, seat, record.rules, language)
            )
            claims.append((moment.kind, reads_true and is_true(moment, steps, seat, rules)))
        claims += [
            (s.kind, _habit_reads_true(s, readers, record.rules)) for s in signs if s.moments
        ]
    return claims


def _habit_reads_true(sign, readers, rules):
    """Every sign is told as a habit here, however faint, so that each sentence is met."""
    review = replace(review_of([replace(sign, is_clear=True)], ()), moments=sign.moments)
    for language in WORDINGS:
        (habit,), moments = advice_from(review, rules, language)
        occasions = [(readers[told.moment], told.text) for told in moments]
        if not is_true_of_a_habit(habit.text, language, occasions):
            return False
    return True


def _sentences(moment, steps, seat, rules, language):
    """The replay's sentence, and the result's tip as the page's figures.js fills it in."""
    yield advice_from(Review((), (moment,)), rules, language).moments[0].text
    if tip := tip_among([moment], steps, seat):
        card, onto = (each and say(language, f"card.{each[0]}") for each in (tip.card, tip.onto))
        seconds = max(tip.ms / 1000, 0.01) if tip.ms < 1000 else (tip.ms + 500) // 1000
        yield say(language, f"summary.tip.{tip.kind}", card=card, onto=onto, seconds=seconds)


def is_true(moment, steps, seat, rules):
    step, (card, stack, pile, to) = steps[moment.index], astuple(moment.line[0])
    table = as_seen(step.before, seat)
    if moment.kind == "larger_pile":
        taken, left = (len(step.before.piles[at]) for at in (1 - pile, pile))
        return step.action == Choose(seat, 1 - pile) and taken - left == moment.amount > 0
    try:
        shed = brute_force.shed_by([*map(astuple, moment.line)], table, rules)
    except KeyError:
        return False
    if moment.kind == "lost_race":
        is_theirs = isinstance(step.action, Play) and step.action.seat != seat
        return card == moment.card and is_theirs and step.action.pile == pile
    if moment.kind in ("shorter_run", "opened_run"):
        return _is_true_of_a_run(moment, step, seat, rules, shed)
    # The rest say that something stood open for a time.
    ended = moment.ms + moment.amount
    spanned = takewhile(lambda each: each.since < ended, steps[moment.index :])
    tables = [as_seen(each.before, seat) for each in spanned]
    if moment.kind in ("missed_play", "slow_rank"):
        is_open = all((stack, pile) in brute_force.plays(each, rules) for each in tables)
    else:
        is_open = all((stack, to) in brute_force.moves(each, rules) for each in tables)
        is_open &= bool(table[0][to]) == (moment.kind == "unused_merge")
        is_open &= not any(brute_force.plays(each, rules) for each in tables)
    return card == moment.card and step.since == moment.ms and is_open


def _is_true_of_a_run(moment, step, seat, rules, shed):
    better, played = moment.line[0], moment.played
    table, theirs = as_seen(step.before, seat), as_seen(step.before, 1 - seat)[0]
    if step.action != Play(seat, played.stack, played.pile):
        return False
    after = brute_force.plays(table, rules)
    could, did = (
        1 + brute_force.most_shed(after[each.stack, each.pile], rules) for each in (better, played)
    )
    if moment.kind == "shorter_run":
        is_named = (moment.card, table[0][played.stack][-1]) == (better.card, played.card)
        return is_named and shed == could == moment.amount > moment.instead == did
    less, given = (
        brute_force.most_shed((theirs, (each.card, None)), rules, may_move=False)
        for each in (better, played)
    )
    return moment.card == played.card and less < given == moment.amount


def _all_moments(signs, moments):
    return {*moments, *(moment for sign in signs for moment in sign.moments)}
