"""The `--rules` option."""

import click


def _checked(_context: click.Context, _option: click.Parameter, name: str) -> str:
    from spit.rules.house import RulesError, rules_named

    try:
        return rules_named(name).name
    except RulesError as error:
        raise click.BadParameter(f"{error}.") from None


rules_option = click.option(
    "--rules",
    default="spit",
    show_default=True,
    metavar="NAME",
    callback=_checked,
    help="A game and its house rules, such as speed, playground or spit+doubles+jokers.",
)
