"""A week and a month of daily deals, as their page draws them."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from spit.language.catalogue import locale_of

MONTHS_BACK = 24


class Month(NamedTuple):
    first: date
    name: str
    weekdays: list[tuple[str, str]]
    """Each one's short and full name."""
    weeks: list[list[date | None]]
    earlier: str | None
    later: str | None

    @property
    def last(self) -> date:
        return _month_after(self.first) - timedelta(days=1)


def month_of(asked: str | None, today: date, language: str) -> Month:
    """The month that is asked for as YYYY-MM, or else this one."""
    from babel import Locale
    from babel.dates import format_skeleton

    months = [today.replace(day=1)]
    for _ in range(MONTHS_BACK):
        months.append((months[-1] - timedelta(days=1)).replace(day=1))
    names = [f"{month:%Y-%m}" for month in months]
    at = names.index(asked) if asked in names else 0
    first, locale = months[at], Locale.parse(locale_of(language))
    calendar, days = Calendar(locale.first_week_day), locale.days["stand-alone"]
    weeks = calendar.monthdatescalendar(first.year, first.month)
    return Month(
        first,
        format_skeleton("yMMMM", first, locale=locale),
        [(days["narrow"][day], days["wide"][day]) for day in calendar.iterweekdays()],
        [[day if day.month == first.month else None for day in week] for week in weeks],
        names[at + 1] if at < MONTHS_BACK else None,
        names[at - 1] if at else None,
    )


def week_up_to(today: date, language: str) -> list[tuple[date, str]]:
    """The seven days that end today, each with its weekday's short name."""
    from babel import Locale

    names = Locale.parse(locale_of(language)).days["stand-alone"]["abbreviated"]
    days = (today - timedelta(days=back) for back in range(6, -1, -1))
    return [(day, names[day.weekday()]) for day in days]


def _month_after(first: date) -> date:
    return (first + timedelta(days=31)).replace(day=1)
