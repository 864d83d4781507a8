"""Seeded damage to JSON. SPIT_FUZZ_ROUNDS asks for a longer run than the tests' own."""

import json
import os
from random import Random

ROUNDS = int(os.environ.get("SPIT_FUZZ_ROUNDS", "2000"))

_ODD_VALUES = (
    *("null", "true", "false", "-1", "0", "1", "2", "4", "5", "-0.0", "1.0", "1e999", "NaN"),
    *("2147483648", "9223372036854775808", "-9223372036854775809", "9" * 400, "9" * 4400),
    *('""', '"7H"', '"XR"', '"??"', '"\\u0000"', '"\\ud800"', '"a\\u0000b"', '"٣"', '"speed"'),
    *('"spit+jokers"', '"play"', '"choose"', '"end"', "[]", "{}", "[[]]", "[" * 1500 + "]" * 1500),
)


def damaged(samples, seed, rounds=ROUNDS):
    random = Random(seed)
    for _ in range(rounds):
        value = json.loads(json.dumps(random.choice(samples)))
        odd = [random.choice(_ODD_VALUES) for _ in range(random.randrange(3))]
        for number in range(len(odd)):
            _damage_a_part(value, f"@{number}@", random)
        text = json.dumps(value)
        for number, replacement in enumerate(odd):
            text = text.replace(f'"@{number}@"', replacement)
        data = bytearray(text.encode())
        for _ in range(random.choice((0, 0, 0, 1, 3))):
            at = random.randrange(len(data) + 1)
            data[at : at + random.randrange(4)] = random.randbytes(random.randrange(3))
        yield bytes(data)


def _damage_a_part(value, mark, random):
    while value:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if isinstance(value[key], dict | list) and random.random() < 0.85:
            value = value[key]
            continue
        how = random.random()
        if how < 0.15:
            del value[key]
        elif how < 0.3 and isinstance(value, list):
            value.insert(key, random.choice(value))
        else:
            value[key] = mark
        return
