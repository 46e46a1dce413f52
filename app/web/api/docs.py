"""The OpenAPI document as a page. Swagger UI would need a CDN or a megabyte of script, and a looser policy."""

from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from app.web.rendering.templating import render

router = APIRouter()


@router.get("/api/docs")
def show_docs(request: Request) -> Response:
    return render(request, "api.html", document=request.app.openapi(), type_of=_type_of, zip=zip)


def _type_of(schema: dict[str, Any]) -> Markup:
    if reference := schema.get("$ref"):
        return Markup('<a href="#{0}">{0}</a>').format(reference.rpartition("/")[2])
    if choices := schema.get("anyOf"):
        return Markup(" or ").join(map(_type_of, choices))
    if inner := schema.get("items") or schema.get("additionalProperties"):
        return Markup("{} of {}").format("list" if "items" in schema else "map", _type_of(inner))
    return escape(" | ".join(schema.get("enum", ())) or schema.get("format") or schema.get("type", "any"))
