"""These helpers format and clean text that people read."""


def quantity(number: int, noun: str, plural_ending: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural_ending}"


def printable(text: str) -> str:
    """Replace control characters with spaces, so that text from a report cannot control a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def storable_text(text: str) -> str:
    """Remove what JSON and file names can contain but a database cannot: NUL and half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()


def tail_as_one_line(output: str) -> str:
    """Return the end of a program's output as one line. The cause of a failure is usually there."""
    return " ".join(output.split())[-400:]


def rough_duration(seconds: float) -> str:
    """Round an estimate to the largest unit of which it has at least two."""
    for unit, length in ("day", 86_400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return quantity(round(seconds / length), unit)
    return quantity(max(5, 5 * round(seconds / 5)), "second")
