"""The coach's sentences, read as a player reads them and held to the brute force.

A sentence is judged by its words and by the position that the replay shows beside it. Where the
words fit several cards or piles, it must be true of them all. Nothing here comes from the package.
"""

import re
from itertools import takewhile
from math import inf

from tests.support import brute_force

_RANKS = {
    "en": "ace 2 3 4 5 6 7 8 9 10 jack queen king joker",
    "hi": "इक्का दुक्की तिक्की चौकी पंजी छक्का सत्ता अट्ठा नहला दहला ग़ुलाम बेगम बादशाह जोकर",
    "hi, before पर": "इक्के दुक्की तिक्की चौकी पंजी छक्के सत्ते अट्ठे नहले दहले ग़ुलाम बेगम बादशाह जोकर",
}
_SUITS = "spades hearts diamonds clubs red black हुकुम पान ईंट चिड़ी लाल काला"
_MEANINGS = {
    word: letter
    for words, letters in [
        *((w, "A23456789TJQKX") for w in _RANKS.values()),
        (_SUITS, "SHDCRB" * 2),
    ]
    for word, letter in zip(words.split(), letters, strict=True)
}

WORDINGS = {
    "en": {
        "could_play": "Your <card> stood playable for <seconds> s.",
        "could_merge": "Your <card> could merge for <seconds> s.",
        "could_fill": "An empty stack stood unused for <seconds> s.",
        "lost_race": "Your <card> lost a race by <seconds> s.",
        "longer_run": "With your <card> on the <onto> first, <most> of your face-up cards could go"
        ". With your <played> on the <played_onto>, only <instead> could.",
        "their_run": "On your <card>, your opponent could play <most> card(?:s in a row)?.",
        "thicker_pile": "You took the thicker pile: <most> cards? more.",
        "tip_play": "The <card> goes on the <onto>. Yours waited <seconds> s.",
        "tip_race": "So close: your <card> missed the <onto> by <seconds> s.",
        "tip_merge": "Putting the <card> on its twin helps to uncover a card. "
        "It waited <seconds> s.",
        "tip_gap": "Any card fills an empty stack. Your <card> could have, for <seconds> s.",
    },
    "hi": {
        "could_play": "<card> चलने का मौक़ा <seconds> सेकंड तक था।",
        "could_merge": r"जोड़ी \(<card>\) बनाने का मौक़ा <seconds> सेकंड तक था।",
        "could_fill": "एक ढेर <seconds> सेकंड तक ख़ाली पड़ा रहा।",
        "lost_race": "<card> चलने में <seconds> सेकंड की देर हो गई।",
        "longer_run": "पहले <onto> पर <card> चलते, तो आपके <most> खुले पत्ते निकल सकते थे। "
        "<played_onto> पर <played> चलने से सिर्फ़ <instead> ही।",
        "their_run": "<card> चलने के बाद सामने वाला उस पर (?:लगातार )?<most> पत्त[ाे] चल सकता था।",
        "thicker_pile": "आपने बीच का मोटा ढेर उठाया: <most> पत्त[ाे] ज़्यादा।",
        "tip_play": "यह चाल <seconds> सेकंड खुली रही: आपके पास <card>, बीच में <onto>।",
        "tip_race": "बस <seconds> सेकंड से चूके: आपके पास <card>, बीच में <onto>।",
        "tip_merge": r"एक जैसे दो पत्ते \(<card>\) मिलाने से नया पत्ता खोलने में मदद मिलती है। "
        "यह जोड़ी <seconds> सेकंड पड़ी रही।",
        "tip_gap": "ख़ाली ढेर में कोई भी पत्ता जाता है। <seconds> सेकंड तक वहाँ <card> रख सकते थे।",
    },
}
HABITS = {
    "en": {
        "Plays stood open for too long.": "could_play",
        "You are slow to play the <rank>.": "could_play",
        "You are slow where an <rank> meets a <either> or a <other>.": "could_play",
        "Races were lost by a moment.": "lost_race",
        "Pairs stood unmerged for too long.": "could_merge",
        "Stacks stood empty for too long.": "could_fill",
        "A longer run was there.": "longer_run",
        "Your cards suited your opponent.": "their_run",
        "You took the thicker pile.": "thicker_pile",
    },
    "hi": {
        "पत्ता लग रहा था, पर देर तक पड़ा रहा।": "could_play",
        "<rank> चलने में आपको देर लगती है।": "could_play",
        "जहाँ <rank> <either> या <other> से जुड़ता है, वहाँ आपको देर लगती है।": "could_play",
        "सामने वाला ज़रा पहले चल गया।": "lost_race",
        "जोड़ी बन सकती थी, पर देर तक पड़ी रही।": "could_merge",
        "ढेर देर तक ख़ाली पड़े रहे।": "could_fill",
        "इससे लंबा सिलसिला बन सकता था।": "longer_run",
        "आपके पत्ते सामने वाले के काम के निकले।": "their_run",
        "आपने बीच का मोटा ढेर उठाया।": "thicker_pile",
    },
}
"""Each habit's sentence, and what it says has happened again and again."""
_COSTS = {
    "en": " <times> times?, costing about <seconds> s.",
    "hi": " <times> बार, क़रीब <seconds> सेकंड का नुक़सान।",
}


def is_true_of_a_habit(sentence, language, occasions):
    """Whether it happened as often as is said. An occasion is a `Reader` and what they are told."""
    for wording, meaning in HABITS[language].items():
        if said := _parsed(wording + _COSTS[language], sentence):
            times, _ = int(said.pop("times")), said.pop("seconds")
            fitting = {
                reader.step.at
                for reader, told in occasions
                if _parsed(WORDINGS[language][meaning], told) and reader.has_play_of(**said)
            }
            return len(fitting) == times
    raise AssertionError(f"no reading is known for: {sentence}")


def as_seen(position, seat):
    stacks = tuple(("?",) * bool(s.down) + s.up for s in position.players[seat].stacks)
    return stacks, tuple(pile[-1] if pile else None for pile in position.piles)


class Reader:
    """One seat's player, with the replay at `steps[0]`. Each sort of sentence has a method."""

    def __init__(self, steps, notes, seat, rules):
        self.steps, self.notes, self.seat, self.rules = steps, notes, seat, rules
        self.step = steps[0]
        self.table = as_seen(self.step.before, seat)

    def believes(self, sentence, language):
        sentence = sentence.replace("\N{NO-BREAK SPACE}", " ")
        for meaning, wording in WORDINGS[language].items():
            if said := _parsed(wording, sentence):
                return getattr(self, meaning.removeprefix("tip_"))(**said)
        raise AssertionError(f"no reading is known for: {sentence}")

    def has_play_of(self, rank=None, either=None, other=None):
        """Whether a card of the rank could be played, or could meet one of the other two."""
        pairs = [pair for met in (either, other) if met for pair in ((rank, met), (met, rank))]
        return not rank or any(self._plays(self.table, *pair) for pair in pairs or [(rank,)])

    def longer_run(self, card, onto, most, played, played_onto, instead):
        def counts(card, onto):
            plays = self._plays(self.table, card, onto).values()
            return {1 + brute_force.most_shed(after, self.rules) for after in plays}

        is_exact = (counts(card, onto), counts(played, played_onto)) == (
            {int(most)},
            {int(instead)},
        )
        return is_exact and int(most) > int(instead) and self._did_play(played, played_onto)

    def their_run(self, card, most):
        theirs = as_seen(self.step.before, 1 - self.seat)[0]
        tops = [self.table[0][stack][-1] for stack, _ in self._plays(self.table, card)]
        runs = {brute_force.most_shed((theirs, (top, None)), self.rules, False) for top in tops}
        return runs == {int(most)} and self._did_play(card)

    def thicker_pile(self, most):
        action, piles = self.step.action, self.step.before.piles
        is_my_choice = type(action).__name__ == "Choose" and action.seat == self.seat
        return is_my_choice and len(piles[action.pile]) - len(piles[1 - action.pile]) == int(most)

    def could_play(self, card, seconds, onto=None):
        return self._stood_open(seconds, lambda table: self._plays(table, card, onto))

    def could_merge(self, card, seconds):
        return self._stood_open(seconds, lambda table: self._moves(table, card, onto_twin=True))

    def could_fill(self, seconds, card=None):
        return self._stood_open(seconds, lambda table: self._moves(table, card, onto_twin=False))

    def lost_race(self, card, seconds, onto=None):
        theirs, plays = self.step.action, self._plays(self.table, card, onto)
        least, most = _span(seconds)
        return theirs.seat != self.seat and any(
            (note.kind, note.seat) == ("lost-race", self.seat)
            and (note.stack, theirs.pile) in plays
            and least <= note.late_ms <= most
            and self._top_at(note.ms, note.stack) == self.table[0][note.stack][-1]
            for note in self.notes
            if note.ms >= self.step.ms
        )

    play, merge, gap, race = could_play, could_merge, could_fill, lost_race

    def _plays(self, table, card, onto=None):
        return {
            (stack, pile): after
            for (stack, pile), after in brute_force.plays(table, self.rules).items()
            if _is_named(table[0][stack][-1], card) and _is_named(table[1][pile], onto)
        }

    def _moves(self, table, card, onto_twin):
        return [
            (stack, to)
            for stack, to in brute_force.moves(table, self.rules)
            if _is_named(table[0][stack][-1], card) and bool(table[0][to]) == onto_twin
        ]

    def _did_play(self, card, onto=None):
        action = self.step.action
        is_my_play = type(action).__name__ == "Play" and action.seat == self.seat
        return is_my_play and (action.stack, action.pile) in self._plays(self.table, card, onto)

    def _stood_open(self, seconds, options):
        """Whether one and the same option was open for all of that time."""
        until = self.step.since + _span(seconds)[0]
        spanned = [self.step, *takewhile(lambda step: step.since < until, self.steps[1:])]
        always = set.intersection(*(set(options(as_seen(s.before, self.seat))) for s in spanned))
        return bool(always) and spanned[-1].ms >= until

    def _top_at(self, ms, stack):
        *_, last = takewhile(lambda step: step.since < ms or step is self.step, self.steps)
        return next(reversed(last.before.players[self.seat].stacks[stack].up), None)


def _parsed(wording, sentence):
    """What stands in each <blank>, or `None` if the sentence is another."""
    found = re.fullmatch(re.sub(r"<(\w+)>", r"(?P<\1>.+?)", wording), sentence)
    return found and found.groupdict()


def _is_named(card, words):
    """Whether the words fit the card. With none, any card does."""
    said = [_MEANINGS[word] for word in re.findall(r"[^\s()]+", words or "") if word != "of"]
    return all(letter in card for letter in said)


def _span(seconds):
    """The milliseconds that round to this. The least that is ever said is 0.01 s."""
    ms, half = round(1000 * float(seconds)), 500 // 10 ** len(seconds.partition(".")[2])
    return (ms - half if ms > 10 else -inf), ms + half
