"""The routes that list an issue's claims, dismiss one, and undo that."""

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from app.triage.actions.dismissals import set_dismissal
from app.triage.ingest.reading import read_now
from app.web.api.report import Claim
from app.web.auth.guards import require_api_token
from app.web.dependencies import ISSUE_PATH, Address
from app.web.issues.claim_panels import author_of

router = APIRouter(prefix=f"/api{ISSUE_PATH}/claims")


class ListedClaim(Claim):
    key: str = Field(description="It stays the same while the claim's text does.")
    post: int = Field(description="0 for the description, or else the number of the comment.")
    author: str | None
    dismissed_by: str | None


class Claims(BaseModel):
    claims: list[ListedClaim]


@router.get("")
def get_claims(address: Address) -> Claims:
    """List the issue's claims, the main one first."""
    with address.read() as viewed:
        claims = [
            ListedClaim(
                text=each.claim.text,
                state=each.state,
                key=each.claim.key,
                post=each.claim.post,
                author=author_of(viewed.issue, each.claim),
                dismissed_by=viewed.issue.dismissals.get(each.claim.key),
            )
            for each in viewed.unfiltered_assessment.listed_claims
        ]
    return Claims(claims=claims)


@router.post("/{key}/dismissal", dependencies=[Depends(require_api_token)])
def post_dismissal(address: Address, key: str) -> Claims:
    """Dismiss a claim, so that the conclusion leaves it out. This needs the API token."""
    return _change_dismissal(address, key, address.viewer.name)


@router.delete("/{key}/dismissal", dependencies=[Depends(require_api_token)])
def delete_dismissal(address: Address, key: str) -> Claims:
    """Undo a dismissal. This needs the API token."""
    return _change_dismissal(address, key, None)


def _change_dismissal(address: Address, key: str, author: str | None) -> Claims:
    with address.change() as (session, issue):
        if description := set_dismissal(issue, key, author):
            address.viewer.record_action(session, description, issue.id)
    read_now(address.viewer.service, [issue.id])
    return get_claims(address)
