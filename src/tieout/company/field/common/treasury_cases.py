"""Oddities in fixed assets and manual entries."""

from collections.abc import Callable
from datetime import timedelta

from tieout.company.draws import Draw
from tieout.company.field.cases import Case, Correction, Item, Stakes, add, as_booked, case, put
from tieout.company.field.catalogue import treasury
from tieout.company.field.chart import Account
from tieout.company.field.cohorts import Flow, Shift, diffuse
from tieout.company.field.noise import grouped
from tieout.company.field.records.buying import Habit, Vendor, Voucher
from tieout.company.field.records.treasury import Asset, ManualEntry
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year

_UPKEEP = ("Replace worn parts, and return to service", "Periodic service and adjustment")


def lives_stretched(older_assets: list[Asset], stakes: Stakes, draw: Draw) -> list[Case]:
    """Cohorts with less depreciation than last year."""

    def item(asset: Asset, rate: float) -> Item:
        less = round(asset.depreciation * rate)
        booked = [add(asset, depreciation=-less, depreciation_due=-less)]
        return Item(asset.id, less, [("asset_file", asset.id)], [add(asset, depreciation_due=less)], booked)

    traits: dict[str, Callable[[Asset], str]] = {
        "Location": lambda asset: asset.location,
        "Reviewed by": lambda asset: asset.reviewed_by,
        "Funding": lambda asset: asset.funding,
    }
    reviewed = [asset for asset in older_assets if asset.is_under_review]
    flow = Flow(reviewed, lambda _: stakes.year.end, traits, fewest=18, scattered=False)
    shift = Shift[Asset](lambda asset: asset.depreciation, (0.3, 0.4), item, most_cases=2)
    return diffuse(treasury.LIVES_STRETCHED, flow, shift, stakes, draw)


def booked_assets(
    older_assets: list[Asset], additions: list[Asset], lives_stretched: list[Case]
) -> list[Asset]:
    """The register."""
    return as_booked([*older_assets, *additions], lives_stretched)


def repairs_capitalized(
    projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]], additions: list[Asset], draw: Draw
) -> list[Case]:
    """The service firms whose bills were capitalized."""
    assets, found = {asset.voucher: asset for asset in additions}, []
    for vendor, vouchers in projects["capital"]:
        items = [
            Item(
                voucher.id,
                voucher.amount,
                papers=[("vendor_invoice", voucher.id), ("asset_file", assets[voucher.id].id)],
                guilty=[put(voucher, work=draw.of(voucher.id).choice(_UPKEEP))],
                aliases=[assets[voucher.id].id],
            )
            for voucher in vouchers
        ]
        charged = [assets[voucher.id] for voucher in vouchers]
        undone = Correction(Account.ACCUMULATED, charged[0].account, sum(a.depreciation for a in charged))
        found.append(
            case(treasury.REPAIRS_CAPITALIZED, vendor.name, items, party=vendor.id, offsets=[undone])
        )
    return found


def false_deferrals(
    projects: dict[Habit, list[tuple[Vendor, list[Voucher]]]], manual_journal: list[ManualEntry]
) -> list[Case]:
    """The vendors whose bills were moved to prepaids."""
    moved = {entry.voucher: entry.id for entry in manual_journal}

    def item(voucher: Voucher) -> Item:
        over = put(voucher, served_from=voucher.dated - timedelta(9), served_to=voucher.dated - timedelta(5))
        papers = [("journal_support", moved[voucher.id]), ("vendor_invoice", voucher.id)]
        return Item(moved[voucher.id], voucher.amount, papers, [over], aliases=[voucher.id])

    return [
        case(treasury.FALSE_DEFERRALS, vendor.name, map(item, vouchers), party=vendor.id)
        for vendor, vouchers in projects["advance"]
    ]


def loan_as_income(manual_journal: list[ManualEntry]) -> list[Case]:
    """The new payers of other income."""

    def item(entry: ManualEntry) -> Item:
        lent = put(
            entry,
            support="The payer's letter: the sum bears interest at 4%, and is due back in 36 months",
            advice="Advance under note, due in 36 months",
        )
        return Item(
            entry.id, entry.amount, [("deposit_detail", entry.id), ("journal_support", entry.id)], [lent]
        )

    receipts = (entry for entry in manual_journal if entry.recent_party and entry.debit is Account.CASH)
    return [
        case(treasury.LOAN_AS_INCOME, payer, map(item, entries))
        for payer, entries in grouped(receipts, lambda entry: entry.party).items()
    ]


def false_debits(manual_journal: list[ManualEntry], roster: Roster, year: Year) -> list[Case]:
    """The new payees of direct debits."""

    def item(entry: ManualEntry) -> Item:
        accountant = roster.by_name[entry.prepared_by]
        taken = put(
            entry,
            counterparty=accountant.name,
            bank_account=accountant.bank_account,
            support="The bank's notice of the debit",
        )
        amount = entry.amount if year.holds(entry.day) else 0
        return Item(entry.id, amount, [("payment_record", entry.id), ("journal_support", entry.id)], [taken])

    debits = (entry for entry in manual_journal if entry.recent_party and entry.credit is Account.CASH)
    return [
        case(treasury.FALSE_DEBITS, payee, map(item, entries))
        for payee, entries in grouped(debits, lambda entry: entry.party).items()
    ]
