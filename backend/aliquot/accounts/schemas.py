from datetime import datetime

from pydantic import ConfigDict, Field

from aliquot.schema import Schema


class Account(Schema):
    model_config = ConfigDict(from_attributes=True)

    name: str
    is_admin: bool


class SessionState(Schema):
    sign_in_required: bool
    """False on a loopback server with no account, unless it is asked through a proxy."""
    has_accounts: bool
    user: Account | None


class Credentials(Schema):
    name: str = Field(max_length=200)
    password: str = Field(max_length=1000)


class PasswordChange(Schema):
    current_password: str = Field(max_length=1000)
    new_password: str = Field(max_length=1000)


class TokenRequest(Schema):
    name: str = Field(min_length=1, max_length=200)
    """What the token is for."""


class TokenSummary(Schema):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str
    created_at: datetime


class NewToken(TokenSummary):
    token: str
    """Shown only now. Send it as `Authorization: Bearer <token>`."""
