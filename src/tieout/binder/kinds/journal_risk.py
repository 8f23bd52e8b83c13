"""Manual journal entries: who may post them, their vouchers, and what outsiders say of them."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Heading, Paper, Signature, Table, one
from tieout.company.areas.journal_risk.answers import RiskCriteria, Support
from tieout.company.areas.journal_risk.particulars import Particular
from tieout.company.cycles.users import Cover, User
from tieout.company.dates import bank_holidays
from tieout.company.documents import Document
from tieout.company.vouchers import Voucher
from tieout.english import dollars, long_date

_REASONS = {
    "fees": "{party} has done work for which it has not yet billed us.",
    "cancellation": "{party} cancelled bookings at short notice, and owes us fees for them.",
    "release": "These claims, which {party} handles for us, are over.",
    "recovery": "{party} will reimburse a property loss.",
}


def user_list(users: list[User], leaver_still_enabled: bool) -> Paper:
    rows = []
    for user in sorted(users, key=lambda user: user.login):
        ended = None if leaver_still_enabled else user.left_on
        rows.append(
            (
                user.login,
                user.employee,
                user.name,
                user.title,
                user.role,
                "Left" if ended else "Active",
                ended,
            )
        )
    return [Table(["Login", "Employee", "Name", "Title", "Journal role", "Status", "Last day"], rows)]


def access_log(temporary_roles: list[Cover], officers: dict[str, str]) -> Paper:
    return [
        "The user list shows each standing role. These are the only changes to journal roles since the "
        "year began.",
        Bullets(
            [
                f"{c.login} also had the Prepare role from {long_date(c.first_day)} through "
                f"{long_date(c.last_day)}, to cover an absence."
                for c in temporary_roles
            ]
        ),
        Signature(officers["IT Administrator"], "IT Administrator"),
    ]


def journal_voucher(
    document: Document,
    sound_vouchers: list[Voucher],
    unsound_vouchers: list[Voucher],
    voucher_support: list[Support],
    particulars: list[Particular],
    users: list[User],
) -> Paper:
    voucher = one(sound_vouchers + unsound_vouchers, number=document.subject)
    assert voucher.entry.stamp
    support = one(voucher_support, voucher=voucher.number)
    charged, credited = (line.account for line in voucher.entry.lines)
    lines = [
        (charged.value, charged.label, support.amount, None),
        (credited.value, credited.label, None, support.amount),
    ]
    claims = [
        (claim.reference, claim.amount + claim.kept, claim.amount)
        for claim in particulars
        if claim.voucher == voucher.number and claim.booked
    ]
    yield Fields({"Voucher": voucher.number, "Entry": support.entry_id, "Effective": voucher.entry.dated})
    yield Table(["Account", "Name", "Debit", "Credit"], lines, total=["Debit", "Credit"])
    yield _REASONS[voucher.matter].format(party=voucher.party)
    if voucher.matter == "release":
        yield Table(["Claim", "Reserve", "Released"], claims, total=["Released"])
    yield Signature(one(users, login=voucher.entry.stamp.preparer).name, "Preparer")


def journal_test_plan(risk_criteria: RiskCriteria, year_end: date) -> Paper:
    criteria = risk_criteria
    yield (
        f"The population is every posted entry of the year ended {long_date(year_end)} in the client's "
        "journal export, as it was provided, counting a repeated line once. An entry's amount is the total "
        "of its debits. A manual entry is one whose source is Manual. A day is a day at the company's "
        f"office, whose time we take as UTC less {criteria.utc_offset} hours all year."
    )
    yield Heading("Criteria")
    yield Bullets(
        [
            f"After close: entered on a day after {long_date(criteria.closed_on)}.",
            "Closed day: entered on a Saturday, a Sunday or a holiday listed below.",
            "Self-approved: prepared and approved by the same person.",
            "Improper user: prepared by a user whose journal role did not include Prepare on the day it "
            "was entered, or entered on a day after the preparer's last day of employment.",
            f"Round: a manual entry whose amount is a whole multiple of {dollars(criteria.round_to)}.",
            f"Under limit: a manual entry of at least {dollars(criteria.near_limit)} and less than "
            f"{dollars(criteria.approval_limit)}.",
            f"Seldom used: a manual entry to an account that {criteria.seldom_entries} or fewer entries of "
            "the population post to.",
            "To revenue: a manual entry to an account from 4000 to 4999.",
        ]
    )
    yield Heading("Vouching")
    yield (
        "We vouch every manual entry that meets two or more criteria, and project nothing. An entry is "
        "supported as far as the outsider's reply shows the following at year end."
    )
    yield Bullets(
        [
            "For an accrual, work that was done by then and that the company has to pay for.",
            "For a fee, what the customer owed by then on its own account of the terms.",
            "For a release, the reserves of the claims on the voucher, less what they are still to cost.",
            "For a recovery, what the insurer has accepted that it will pay.",
        ]
    )
    yield Table(
        ["Holiday", "Date"],
        [(bank_holidays(day.year)[day], day) for day in criteria.holidays],
        title="Holidays",
    )
