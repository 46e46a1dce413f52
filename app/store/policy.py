"""The web host's settings that every worker follows, so that a worker needs only the two URLs."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from app.store.base import Base, Json


class PolicyRow(Base):
    """There is at most one."""

    __tablename__ = "policy"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    rules: Mapped[str]
    settings: Mapped[dict[str, Any]] = mapped_column(Json(dict[str, Any]))
