"""Who can use the accounting system, and what they may do in it."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from tieout.company.accounts import Account
from tieout.company.cycles.payroll import Employee
from tieout.company.dates import plus_days
from tieout.company.draws import Draw
from tieout.company.facts import fact
from tieout.company.money import Cents, rounded
from tieout.company.names import Addresses

Role = Literal["Prepare", "Prepare and approve", "Approve", "Inquiry", "System administration"]
_ROLES: dict[str, Role] = {
    "President": "Inquiry",
    "Chief Financial Officer": "Approve",
    "Controller": "Prepare and approve",
    "Senior Accountant": "Prepare and approve",
    "IT Administrator": "System administration",
}


@dataclass(frozen=True, slots=True)
class User:
    login: str
    employee: str
    """The employee's number."""
    name: str
    title: str
    role: Role
    left_on: date | None


@fact
def users(employees: list[Employee], officers: dict[str, str]) -> list[User]:
    """A second login for the senior accountant, then the senior and finance posts, then a leaver."""
    leavers = [e for e in employees if e.left_on and e.account is Account.SALARIES]
    found: list[User] = []
    for e in [
        *(e for e in employees if e.title in officers),
        min(leavers, key=lambda e: e.left_on or date.max),
    ]:
        login = (e.name[0] + e.name.split()[-1]).lower()
        if any(user.login == login for user in found):
            login += str(len(found))
        found.append(User(login, e.number, e.name, e.title, _ROLES.get(e.title, "Prepare"), e.left_on))
    senior = next(user for user in found if user.title == "Senior Accountant")
    return [replace(senior, login="closing"), *found]


@dataclass(frozen=True, slots=True)
class Cover:
    """A spell in which a user who does not normally prepare entries was allowed to."""

    login: str
    first_day: date
    last_day: date


@fact
def temporary_roles(users: list[User], year_start: date, draw: Draw) -> list[Cover]:
    """Cover for absences, in the first ten months."""
    spells = [
        (user, plus_days(year_start, draw.integer(10, 210))) for user in users if "Prepare" not in user.role
    ]
    return [Cover(user.login, first, plus_days(first, draw.integer(40, 80))) for user, first in spells]


def utc_offset(client: str, addresses: Addresses) -> int:
    """The hours by which the accounting system's clock, which keeps UTC, is ahead of the office's."""
    return addresses.hours_behind_utc(client)


def user_ids(users: list[User]) -> dict[str, str]:
    """Each user's usual login, by title."""
    return {user.title: user.login for user in users}


def approval_limit(annual_revenue: Cents, draw: Draw) -> Cents:
    """A manual entry of this much or more needs the chief financial officer's approval."""
    return rounded(annual_revenue * draw.uniform(0.0009, 0.0016), 5_000)
