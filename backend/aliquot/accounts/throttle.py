"""Slows down the guessing of passwords."""

import math
import time

from fastapi import HTTPException
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

# A name is counted per address, so that a stranger cannot lock its owner out.
_PER_NAME = RateLimitItemPerMinute(5)
_PER_ADDRESS = RateLimitItemPerMinute(60)


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def count_attempt(self, address: str, name: str) -> None:
        """Counted before the password is checked, so that parallel guesses gain nothing."""
        for limit, key in ((_PER_ADDRESS, [address]), (_PER_NAME, [address, name.lower()])):
            if not self._limiter.hit(limit, *key):
                reset = self._limiter.get_window_stats(limit, *key).reset_time
                seconds = max(1, math.ceil(reset - time.time()))
                detail = f"Too many attempts to sign in. Try again in {seconds} seconds."
                raise HTTPException(429, detail, {"Retry-After": str(seconds)})

    def forgive(self, address: str, name: str) -> None:
        self._limiter.clear(_PER_NAME, address, name.lower())
