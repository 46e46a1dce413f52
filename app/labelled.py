"""An enum whose members have a value, which is stored, and a label, which people read."""

from enum import StrEnum
from typing import Self


class LabelledEnum(StrEnum):
    """Write each member as `NAME = "value", "label"`."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label = value, label
        return member
