"""The route that receives GitHub's webhook deliveries."""

import logging
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from app.errors import InputError
from app.github.webhook.receiving import MAX_DELIVERY_BYTES, is_signed, read_delivery
from app.store.tables.queue import TRIAGE_QUEUE
from app.triage.service import Service

router, logger = APIRouter(), logging.getLogger(__name__)


@router.post("/webhooks/github", status_code=202, max_body_size=MAX_DELIVERY_BYTES)
async def receive(
    request: Request,
    background_tasks: BackgroundTasks,
    content_type: Annotated[str, Header(include_in_schema=False)] = "",
    x_hub_signature_256: Annotated[str, Header()] = "",
    x_github_event: Annotated[str, Header()] = "",
    x_github_delivery: Annotated[str, Header()] = "",
) -> dict[str, str]:
    """Store a delivery that GitHub has signed with the webhook's secret."""
    service: Service = request.app.state.service
    if not (secret := service.settings.webhook_secret):
        raise HTTPException(401, "The webhook is off: set CRASHGRID_WEBHOOK_SECRET.")
    body = await request.body()

    def store() -> str:
        if not is_signed(body, x_hub_signature_256, secret.get_secret_value()):
            logger.warning("refused a delivery: its signature does not match CRASHGRID_WEBHOOK_SECRET")
            raise HTTPException(401, "The signature does not match the secret.")
        try:
            delivery = read_delivery(body, content_type, x_github_event, x_github_delivery)
        except InputError as error:
            raise HTTPException(400, str(error)) from None
        if request.app.state.delivery_writer.store(delivery):
            # The reply must not wait for Redis.
            background_tasks.add_task(service.broker.wake, [TRIAGE_QUEUE])
        return delivery.result or "stored"

    return {"result": await run_in_threadpool(store)}
