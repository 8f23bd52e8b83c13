"""Manual journal entries: who may post them, their vouchers, and what outsiders say of them."""

from datetime import date

from tieout.binder.paper import Bullets, Fields, Heading, Paper, Signature, Table, To, one
from tieout.company.areas.override import RiskCriteria, Support
from tieout.company.cycles.users import Cover, User
from tieout.company.dates import bank_holidays, last_business_day, plus_days
from tieout.company.documents import Document
from tieout.company.names import Names
from tieout.company.vouchers import Voucher
from tieout.english import dollars, long_date

_REASONS = {
    "fees": "{party} has done work for which it has not yet billed us.",
    "shortfall": "{party} did not buy its committed volume, and owes us the shortfall fee.",
    "release": "The claim that {party} handles for us is closed, so its reserve is no longer needed.",
    "recovery": "{party} will reimburse a property loss.",
}
# What the outsider says where the entry is sound, and where it is not.
_REPLIES = {
    "fees": (
        "On this assignment, our unbilled fees for work done through {day} were {amount}. We have not been "
        "paid for it.",
        "Our fees of {amount} are for work that had not begun by {day}.",
    ),
    "shortfall": (
        "Under our volume commitment, purchases in the period that ended {day} fell short. We do not "
        "dispute the fee of {amount}.",
        "Under our volume commitment, purchases in the period that ended {day} met the minimum. We do not "
        "owe the fee of {amount}.",
    ),
    "release": (
        "The claim for {amount} was dismissed on {day}, and cannot be brought again. We do not expect any "
        "payment.",
        "The claim for {amount} was heard on {day}, and remains open. We still expect that it will have to "
        "be paid.",
    ),
    "recovery": (
        "On {day} we accepted this claim, and we will pay {amount}. No deductible remains to be met.",
        "On {day} we declined this claim for {amount}, as the policy excludes the loss. No payment will be "
        "made.",
    ),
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
    return [
        Fields(
            {
                "Voucher": voucher.number,
                "Entry": support.entry_id,
                "Effective": voucher.entry.dated,
            }
        ),
        Table(["Account", "Name", "Debit", "Credit"], lines, total=["Debit", "Credit"]),
        _REASONS[voucher.matter].format(party=voucher.party),
        Signature(one(users, login=voucher.entry.stamp.preparer).name, "Preparer"),
    ]


def supporting_letter(
    document: Document,
    sound_vouchers: list[Voucher],
    unsound_vouchers: list[Voucher],
    client: str,
    audit_firm: str,
    year_end: date,
    names: Names,
) -> Paper:
    voucher = one(sound_vouchers + unsound_vouchers, number=document.subject)
    day = voucher.entry.dated if voucher.sound or voucher.matter != "fees" else year_end
    if voucher.matter in ("release", "recovery"):
        day = last_business_day(plus_days(day, -(voucher.amount // 100 % 17)))
    return [
        To(audit_firm),
        Fields({"Regarding": client, "Your reference": voucher.number}),
        _REPLIES[voucher.matter][not voucher.sound].format(
            day=long_date(day), amount=dollars(voucher.amount)
        ),
        Signature(names.person(f"{document.issuer}/officer")),
    ]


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
            "Self-approved: prepared and approved by the same user.",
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
    yield "We vouch every manual entry that meets two or more criteria. Nothing is projected."
    yield Table(
        ["Holiday", "Date"],
        [(bank_holidays(day.year)[day], day) for day in criteria.holidays],
        title="Holidays",
    )
