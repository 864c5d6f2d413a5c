"""Every text that people read goes through `tr` or `trn`."""

import gettext

_catalog = gettext.NullTranslations()


def translated(text: str) -> str:
    """For a text whose braces are its own."""
    return _catalog.gettext(text) if text else text


def tr(message: str, /, **values: object) -> str:
    """The message in the current language, with its {placeholders} filled in."""
    return _catalog.gettext(message).format(**values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """The same for a message about `n` things; {n} stands for the count."""
    return _catalog.ngettext(one, many, n).format(n=f"{n:,}", **values)
