"""Names for players who have not chosen one."""

from random import Random

from spit.language.catalogue import say
from spit.lobby.names import FACES, Identity

_ANIMALS = tuple(face for face in FACES if face != "person")


def nickname(language: str, random: Random, face: str | None = None) -> Identity:
    """Such as "Brave Fox 27", with the fox's face. A `face` that is given is kept.

    A language's adjectives must fit each of its animals, so Hindi's are those with no gender.
    """
    animal = face if face in _ANIMALS else random.choice(_ANIMALS)
    adjective = random.choice(say(language, "nickname.adjectives").split(", "))
    name = say(language, f"nickname.{animal}", adjective=adjective, number=random.randint(2, 99))
    return Identity(name, face or animal)
