"""Why a record cannot be read, as data, so that a page can say it in its reader's language."""

from spit.records.record import RecordError

ENGLISH = {
    "whole": "the record",
    "a_list": "a list",
    "an_object": "an object",
    "part.time": "{place}: the time",
    "part.action": "{place}: the action",
    "part.reason": "{place}: the reason",
    "part.seat": "{place}: seat",
    "part.winner": "{place}: winner",
    "part.stack": "{place}: stack",
    "part.to": "{place}: to-stack",
    "part.pile": "{place}: pile",
    "too_large": "the file is larger than the limit of 5 MB",
    "too_deep": "lists or objects are nested too deeply",
    "empty": "the file is empty",
    "not_json": "line {line}, column {column}: not valid JSON ({cause})",
    "not_object": "{place} must be an object, not {value}",
    "not_list": "{place} must be a list, not {value}",
    "not_number": "{place} must be a whole number, not {value}",
    "not_card": '{place} is {value}, which is not a card (write "7H" or "TS")',
    "key_twice": '{place} gives "{key}" twice',
    "key_missing": '{place} has no "{key}"',
    "wrong_length": "{place} must hold {wanted} items, not {found}",
    "too_low": "{place} must be {least} or more, not {value}",
    "out_of_range": "{place} must be from {least} to {most}, not {value}",
    "unknown": "{place} is {value}, which is unknown (known: {known})",
    "too_many_cards": "{place} holds {found} cards, and a pack has {wanted}",
    "joker": "{place} holds the joker {card}, but the rules have no jokers",
    "card_twice": "{place} holds {card} twice",
    "card_often": "{place} holds {card} {found} times",
    "cards_missing": "{place} holds {found} of the {wanted} cards; missing: {cards}",
    "format": "format {found} is unknown; this version of Spit reads format {wanted}",
    "too_many_actions": "actions holds {found:,} items; the limit is {most:,}",
    "backwards": "{place}: time {ms} is earlier than the {before} before it",
    "action_start": '{place} must start with a time and a name, like [0, "spit"]',
    "action_shape": "{place} must be [{shape}], but holds {found} items",
    "both_openings": 'the record has both "deal" and "start"; keep one',
    "no_opening": 'the record has neither "deal" nor "start"',
    "rules_not_name": 'rules must be a name such as "spit", not {value}',
    "rules": "rules: {cause}",
    "no_seed": 'the record has no "seed", which fixes the shuffles of {rules}',
    "bad_seed": "seed must be a text of 1 to 64 letters and digits, not {value}",
    "chooser": "{place} has a chooser, but nobody takes a pile in {game}",
    "hand": '{place} is a place in a hand, which holds at most one card, under "up"',
    "mixed_ranks": "{place}.up mixes ranks ({cards}); face-up cards share one rank",
}
"""What the commands print. Pages use `record.KEY` in the catalogues."""


class Phrase:
    """Words with their blanks, which may be phrases too. As a string, it is in English."""

    __slots__ = ("english", "key", "values")

    def __init__(self, key: str, english: str | None = None, /, **values: object) -> None:
        """`english` is for a cause that comes in someone else's words, such as a library's."""
        self.key, self.english, self.values = key, english, values

    def __str__(self) -> str:
        return self.english or ENGLISH[self.key].format_map(self.values)


Place = str | Phrase
"""Where a value stands in a record."""

WHOLE = Phrase("whole")


class Unreadable(RecordError):
    """What is wrong with a record's content."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.phrase = Phrase(key, **values)
        super().__init__(str(self.phrase))
