"""What every admin list shares: it changes nothing, links its ids and is searched by owner."""

import json
from datetime import datetime
from typing import Any

from markupsafe import Markup
from sqladmin import ModelView
from sqlalchemy import ColumnElement, Select, Table, false, or_, select
from starlette.requests import Request

from aliquot.accounts.models import User
from aliquot.searching import holds

_LINK = Markup('<a href="/admin/{identity}/details/{id}">{id}</a>')
_BLOCK = Markup('<pre class="mb-0" style="white-space: pre-wrap">{}</pre>')


def indented(text: str) -> Markup:
    """JSON, or as it is if it has been cut short."""
    try:
        return _BLOCK.format(json.dumps(json.loads(text), indent=2, ensure_ascii=False))
    except ValueError:
        return _BLOCK.format(f"{text} …")


def _owned_by(table: Table, term: str) -> ColumnElement[bool]:
    """The rows that point to an account with this in its name, or to a row that does."""
    if table is User.__table__:
        return holds(User.name, term)
    parents = (
        key.parent.in_(select(key.column).where(_owned_by(key.column.table, term)).correlate(None))
        for key in table.foreign_keys
        if key.column.table is not table
    )
    return or_(false(), *parents)


class ReadOnly(ModelView):
    can_create = can_edit = can_delete = can_export = can_import = False
    page_size = 25
    column_default_sort = ("created_at", True)
    column_type_formatters = {
        **ModelView.column_type_formatters,
        datetime: lambda time: f"{time:%Y-%m-%d %H:%M:%S} UTC",
    }
    column_type_formatters_detail = {
        **column_type_formatters,
        str: lambda text: _BLOCK.format(text) if "\n" in text or len(text) > 80 else text,
    }

    def search_query(self, stmt: Select[Any], term: str) -> Select[Any]:
        return stmt.where(self.matching(term))

    def matching(self, term: str) -> ColumnElement[bool]:
        table = self.model.__table__  # type: ignore[attr-defined]
        found = (holds(table.c[name], term) for name in self._search_fields)
        return or_(*found, _owned_by(table, term))

    def search_placeholder(self) -> str:
        return f"owner, {super().search_placeholder()}"

    async def get_list_value(
        self, obj: Any, prop: str, request: Request | None = None
    ) -> tuple[Any, Any]:
        return self._linked(obj, prop, *await super().get_list_value(obj, prop, request))

    async def get_detail_value(
        self, obj: Any, prop: str, request: Request | None = None
    ) -> tuple[Any, Any]:
        return self._linked(obj, prop, *await super().get_detail_value(obj, prop, request))

    def named_table(self, row: Any, name: str) -> str | None:
        """The table whose row this column names."""
        if name == "id":
            return str(row.__tablename__)
        keys = getattr(row.__table__.c.get(name), "foreign_keys", ())
        return next((key.column.table.name for key in keys), None)

    def _linked(self, row: Any, name: str, value: Any, shown: Any) -> tuple[Any, Any]:
        table = value and self.named_table(row, name)
        for view in self._admin_ref.views:
            if isinstance(view, ReadOnly) and view.model.__tablename__ == table:  # type: ignore[attr-defined]
                return value, _LINK.format(identity=view.identity, id=value)
        return value, shown
