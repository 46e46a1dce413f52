"""Shows the OpenAPI document. Swagger UI would need a CDN or 1 MB of script, and a weaker security policy."""

from typing import Any

from fastapi import APIRouter, Response
from markupsafe import Markup, escape

from app.web.auth.viewer import CurrentViewer
from app.web.rendering.templating import render

router = APIRouter()


@router.get("/api/docs")
def show_docs(viewer: CurrentViewer) -> Response:
    document = viewer.request.app.openapi()
    return render(viewer, "api.html", document=document, describe_type=_describe_type, zip=zip)


def _describe_type(schema: dict[str, Any]) -> Markup:
    if reference := schema.get("$ref"):
        return Markup('<a href="#{0}">{0}</a>').format(reference.rpartition("/")[2])
    if choices := schema.get("anyOf"):
        return Markup(" or ").join(map(_describe_type, choices))
    if inner := schema.get("items") or schema.get("additionalProperties"):
        return Markup("{} of {}").format("list" if "items" in schema else "map", _describe_type(inner))
    return escape(" | ".join(schema.get("enum", ())) or schema.get("format") or schema.get("type", "any"))
