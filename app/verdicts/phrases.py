"""Bits of English for conclusions."""

from app.verdicts.cell import Cell


def count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def builds(cells: list[Cell]) -> str:
    if len(cells) < 3:
        return " and ".join(cell.build.id for cell in cells)
    return f"{len(cells)} builds from {cells[0].build.label} to {cells[-1].build.label}"


def sentence(*parts: str | None) -> str:
    return "; ".join(filter(None, parts)) + "."
