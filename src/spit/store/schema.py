"""The tables of the database. A change here needs a migration. See docs/developers/storage.md."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
)

REVISION = "0014"

OFF_THE_BOARDS = "(flag IS NOT NULL OR barred)"
"""Of a player. SQLite uses its index only for a query that says it in these words."""

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _player(name: str = "player", **options: Any) -> Column[Any]:
    return Column(name, String(32), ForeignKey("players.id", ondelete="CASCADE"), **options)


def _game(name: str = "game") -> Column[Any]:
    return Column(name, String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def _tournament() -> Column[Any]:
    reference = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament", String(32), reference, primary_key=True)


def _index_where(condition: str, name: str, column: str) -> Index:
    return Index(name, column, sqlite_where=text(condition), postgresql_where=text(condition))


# Times are whole seconds since 1970, in UTC.

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("name", Text),
    Column("face", String(16)),
    Column("link_hash", String(64), unique=True),
    Column("finished", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("rated_at", BigInteger),
    Column("device", String(8)),
    Column("flag", String(16)),
    Column("barred", Boolean, nullable=False),
    Column("played_at", BigInteger, nullable=False, server_default="0", index=True),
    # Whether they have played enough people for the leaderboard.
    Column("proven", Boolean, nullable=False, server_default=false()),
    # How many matches they have lately left unplayed, and when they last did.
    Column("no_shows", Integer, nullable=False, server_default="0"),
    Column("no_show_at", BigInteger, nullable=False, server_default="0"),
    Column("nickname", String(24)),  # its parts, which each language words. `name` was typed
    Column("hidden", Boolean, nullable=False, server_default=false()),  # never shown as here
    Column("struck_names", Text),  # hashes of those that the host has replaced, between spaces
    Index(None, "rating"),
    Index(None, "proven", "rating", "rated_at"),  # the leaderboard
    _index_where("finished = 0 AND name IS NULL", "ix_players_nameless", "played_at"),
    _index_where(OFF_THE_BOARDS, "ix_players_off_the_boards", "id"),
)

devices = Table(
    "devices",
    metadata,
    Column("secret_hash", String(64), primary_key=True),
    _player(nullable=False, index=True),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("setup", Text, nullable=False),
    Column("opening", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False, index=True),
    Column("code", String(8), unique=True),
    Column("day", String(10)),
    Column("relaxed", Boolean, nullable=False),
    Column("ended_at", BigInteger),
    Column("winner", Integer),
    Column("reason", String(16)),
    Column("rounds", Integer),
    Column("ms", BigInteger),
    # The node that last took the game up, and how many times a node has done so.
    Column("owner", String(32)),
    Column("epoch", Integer, nullable=False, server_default="0"),
    Column("inviting", Boolean, nullable=False, server_default=false(), index=True),
    Column("called_off", String(16), index=True),  # why it has no result
    Column("unrated", Boolean, nullable=False, server_default=false()),
    Column("rematch", String(32)),
    Column("tournament", String(32)),
    Column("why", String(16)),  # a tournament's game was not played out. See `WhyEnded`
    Column("challenge", String(32)),  # the game that it was a try at, which may be gone
    Column("link", String(24)),  # the id in its invitation's link, which a rematch keeps
    Column("called", String(32)),  # the friend for whom its invitation is, until the game ends
    _index_where("link IS NOT NULL", "ix_games_link", "link"),
    _index_where("called IS NOT NULL", "ix_games_called", "called"),
    _index_where("why IS NOT NULL", "ix_games_not_played_out", "tournament"),
    _index_where("ended_at IS NULL", "ix_games_unfinished", "started_at"),
    _index_where("code IS NOT NULL", "ix_games_with_a_code", "started_at"),
)

seats = Table(
    "seats",
    metadata,
    _game(),
    Column("seat", Integer, primary_key=True),
    _player(nullable=False),
    Column("key_hash", String(64), nullable=False),
    # The game's place among the player's finished ones, from 1. Null while it is in progress.
    Column("number", Integer),
    Column("cards", Integer),
    Column("race_ms", BigInteger),  # waits included, in games from before `with_move_ms`
    Column("with_move_ms", BigInteger),
    Column("reaction_ms", Integer),
    Column("pace_ms", Integer),
    Column("rating_before", Double),
    Column("rating_after", Double),
    Column("family", String(16), nullable=False, server_default="spit"),
    Column("bot", Text),  # the name of the program that played in this seat
    # After a game between people: "untold", then "told", and null once the player has gone on.
    Column("stage", String(8)),
    Column("alias", Text),  # the player's name in the game's tournament
    Index(None, "player", "stage"),
    Index(None, "player", "number"),
    Index(None, "player", "family", "number"),
)

# Each player's latest search for a stranger.
searches = Table(
    "searches",
    metadata,
    _player(primary_key=True),
    Column("id", String(64), nullable=False),
    Column("whole", Boolean, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("stopped", Boolean, nullable=False),
    Column("game", String(32)),
)

# The log of a game in play, as it is written: a few actions to a row.
batches = Table(
    "batches",
    metadata,
    _game(),
    Column("number", Integer, primary_key=True),
    Column("actions", Text, nullable=False),
    Column("notes", Text, nullable=False),
)

# The whole log of a game that has come to its end. It takes the place of the game's batches.
logs = Table(
    "logs",
    metadata,
    _game(),
    Column("unpacked_size", Integer, nullable=False),
    Column("packed", LargeBinary, nullable=False),  # see `Logged`
)

# Copies of the unfinished games that run on players' devices. The server never runs one.
copies = Table(
    "copies",
    metadata,
    _player(primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("actions", Integer, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("copied_at", BigInteger, nullable=False, index=True),
    Column("content", Text, nullable=False),
)

# Kept up as each game ends, so that statistics cost the same however many games there are.
totals = Table(
    "totals",
    metadata,
    _player(primary_key=True),
    Column("family", String(16), primary_key=True),
    Column("level", Integer, primary_key=True),  # 0 stands for people, and -1 for tournaments
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("best_whole_ms", BigInteger),
    Column("best_short_ms", BigInteger),
    Column("best_speed", BigInteger),  # cards a minute over `race_ms`
    Column("stars", Integer, nullable=False, server_default="0"),
    Column("best_own_speed", BigInteger),  # cards a minute over `with_move_ms`
)

# Every sprint, puzzle and rush of a player, and their totals. `number` counts each kind from 1.
drills = Table(
    "drills",
    metadata,
    _player(primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("score", Integer, nullable=False),
    Column("step", Integer),  # how hard the next puzzle is
    Column("about", String(48)),  # the missed run that a puzzle was made from
    Column("played_at", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Index(None, "player", "kind", "number"),
)

drill_totals = Table(
    "drill_totals",
    metadata,
    _player(primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("total", BigInteger, nullable=False),
    Column("best", Integer, nullable=False),
)

# What the coach found in one player's game, so that it reads each game once.
evidence = Table(
    "evidence",
    metadata,
    _player(primary_key=True),
    _game(),
    Column("version", Integer, nullable=False),
    Column("content", Text, nullable=False),
    Index(None, "game"),
)

# Each player's first try at a challenge, which is the first round of its owner's game.
answers = Table(
    "answers",
    metadata,
    _game("challenge"),
    _player(primary_key=True, index=True),
    Column(
        "game", String(32), ForeignKey("games.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    _player("owner", nullable=False),
    Column("seen", Boolean, nullable=False),
    Column("answered_at", BigInteger, nullable=False),
    # The row of a try that the owner has removed stays, so that a later try is not a first.
    Column("removed", Boolean, nullable=False, server_default=false()),
    Index(None, "owner", "seen"),
)

# What is between two players. A pair has a row for each of them. See friends.py.
friends = Table(
    "friends",
    metadata,
    _player(primary_key=True),
    _player("friend", primary_key=True, index=True),
    Column("since", BigInteger, nullable=False),
    Column("stance", String(8), nullable=False, server_default="times"),
    Column("wins", Integer, nullable=False, server_default="0"),
    Column("results", String(8), nullable=False, server_default=""),
    Column("played_at", BigInteger, nullable=False, server_default="0"),
    Column("link", String(24)),
    Column("round", String(32)),  # a game that the friend has left for the player to race
    Column("called_at", BigInteger),  # when the friend last called, unless they have played since
    # The player has turned a call down, and none that the friend begins before then rings.
    Column("quiet_until", BigInteger, nullable=False, server_default="0"),
    _index_where("link IS NOT NULL", "ix_friends_link", "link"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("code", String(8), unique=True),
    Column("changed_at", BigInteger, nullable=False, index=True),
    Column("owner", String(32)),
    Column("epoch", Integer, nullable=False),
    # These three repeat what is in the content, a `Tournament` as JSON without its entrants.
    Column("name", Text, nullable=False),
    Column("stage", String(8), nullable=False, index=True),
    Column("runs_unattended", Boolean, nullable=False),
    Column("content", Text, nullable=False),
)

# A row each, so that a result changes only two. The content is an `Entrant` as JSON.
entrants = Table(
    "entrants",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True),
    Column("content", Text, nullable=False),
)

# A tournament's results, numbered from 0 in the order in which they came. Each is a `Pairing`.
pairings = Table(
    "pairings",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True),
    Column("first", Integer, nullable=False),
    Column("second", Integer, nullable=False),
    Column("game", String(32)),
    Column("winner", Integer),
    Column("why", String(16)),
)

# Who has had a part in which tournament, as a player or an organiser.
entries = Table(
    "entries",
    metadata,
    _tournament(),
    _player(primary_key=True, index=True),
    Column("is_in", Boolean, nullable=False),
)

daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", String(10), primary_key=True),
    Column("pack", Text, nullable=False),
)

daily_tries = Table(
    "daily_tries",
    metadata,
    _player(primary_key=True),
    Column("day", String(10), primary_key=True),
    Column(
        "game", String(32), ForeignKey("games.id", ondelete="CASCADE"), nullable=False, unique=True
    ),
    Column("streak", Integer, nullable=False),  # 0 until they have played a card that day
    Column("ms", BigInteger),
    Column("utc_offset", Integer, nullable=False, server_default="0"),  # the player's, in seconds
    # Its time is one that no person could make, or its player is a bot.
    Column("unranked", Boolean, nullable=False, server_default=false()),
    Index(None, "day", "unranked", "ms"),
)

# How many different people each player has beaten, in the latest week in which they beat anyone.
weekly_wins = Table(
    "weekly_wins",
    metadata,
    _player(primary_key=True),
    Column("week", BigInteger, nullable=False),  # when it began
    Column("people", Integer, nullable=False),
    Column("since", Integer, nullable=False),  # the `number` of their seat in the first such win
    Index(None, "week", "people", "player"),
)

# How many first tries of the latest days took each whole second, or -1 for those with no time.
daily_times = Table(
    "daily_times",
    metadata,
    Column("day", String(10), primary_key=True),
    Column("second", Integer, primary_key=True),
    Column("tries", Integer, nullable=False),
)

# What forms sent, for the pages that answer them. It has few rows, and they soon lapse.
held = Table(
    "held",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    _player(),
    Column("until", BigInteger, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# What is kept about the site itself. See host_notes.py.
host_notes = Table(
    "host_notes",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)

# Used on PostgreSQL only.
nodes = Table(
    "nodes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("address", Text, nullable=False),
    Column("secret", String(64), nullable=False),
    Column("room", Integer, nullable=False),
    Column("seen_at_ms", BigInteger, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("line", Text, nullable=False),
    # In a report of a player: who sent it, until they clear their data, and whom it is about.
    Column("sender", String(32)),
    Column("about", String(32)),
    Column("done_at", BigInteger),  # when the host marked it as done, which they can undo for a day
    _index_where("sender IS NOT NULL", "ix_reports_sender", "sender"),
    _index_where("about IS NOT NULL", "ix_reports_about", "about"),
)
