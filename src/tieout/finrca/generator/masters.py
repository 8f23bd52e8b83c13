"""The staff and the vendors, whose histories are settled before any transaction is written."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal

from tieout.finrca import records as r
from tieout.finrca.generator.books import Books, cents

DEPARTMENTS = {
    "Engineering": "610100", "Operations": "620100", "Finance": "630100", "Sales": "640100",
    "Marketing": "650100", "People": "660100", "Legal": "670100", "IT": "680100",
}  # fmt: skip
LIMITS = {
    "requester": 2_500, "ap_specialist": 5_000, "manager": 10_000, "director": 50_000,
    "controller": 250_000, "treasury": 1_000_000,
}  # fmt: skip
APPROVERS = ("manager", "director", "controller", "treasury")  # by level
TERMS = ("NET15", "NET30", "NET30", "NET30", "NET45", "NET60")
_COUNTRIES = (("US", "USD"), ("DE", "EUR"), ("US", "USD"), ("US", "USD"), ("GB", "GBP"), ("US", "USD"),
              ("US", "USD"), ("US", "USD"), ("CA", "CAD"), ("US", "USD"), ("US", "USD"))  # fmt: skip
_METHODS = ("ACH", "wire", "check", "ACH", "ACH", "virtual_card", "ACH")
_KINDS = {
    "supplier": ("Supply", "Components"), "services": ("Services", "Facilities"),
    "software": ("Software", "Systems"), "professional": ("Advisory", "Partners"),
    "logistics": ("Freight", "Logistics"),
}  # fmt: skip
_STARTS = "Ald Bram Cor Dun Elm Fen Gar Hol Ister Jor Kel Lin Mar Nor Ost Pem Quen Rad Sel Tor Ul Ver Wex Yar"
_ENDS = "berin cott dane fold garth holm ivar lowe mere nock quist rith stow thorne vane wyke"


@dataclass
class Supplier:
    """A vendor's master record, as it stands at the end, with what is needed to deal as of any day."""

    vendor: r.Vendor
    changes: list[r.VendorChange]
    tax_rate: Decimal
    prefix: str
    last_number: int
    namesake: "Supplier" = field(init=False, repr=False, compare=False)

    def change_of(self, column: str) -> r.VendorChange | None:
        return next((change for change in self.changes if change.field_changed == column), None)

    def as_of(self, column: str, day: date) -> str:
        change = self.change_of(column)
        return (
            change.old_value if change and day <= change.changed_at.date() else getattr(self.vendor, column)
        )


def hire(books: Books, each: int) -> None:
    for role, limit in LIMITS.items():
        for _ in range(each):
            department = books.random.choice(list(DEPARTMENTS))
            person = r.Employee(books.new_id("EMP_"), role, department, cents(limit), "active", "HRIS")
            books.staff[role].append(books.add(person))


def enrol(books: Books, pairs: int) -> list[Supplier]:
    """Vendors come in pairs with like names. Traits go round in turn, so that four pairs show them all."""
    suppliers = []
    for index in range(pairs):
        stem = books.random.choice(_STARTS.split()) + books.random.choice(_ENDS.split())
        kind = books.random.choice(list(_KINDS))
        first, second = (
            _supplier(books, f"{stem} {trade}", kind, index, 2 * index + place)
            for place, trade in enumerate(_KINDS[kind])
        )
        first.namesake, second.namesake = second, first
        suppliers += [first, second]
    return suppliers


def _supplier(books: Books, name: str, kind: str, pair: int, index: int) -> Supplier:
    random, key = books.random, books.new_id("VND_")
    terms, account = random.choice(TERMS), books.new_id("BA_TKN_")
    history = []
    if index % 2:
        history.append(("bank_account_token", books.new_id("BA_TKN_"), account, "New bank details, verified"))
    if index % 5 == 0:
        former = random.choice([other for other in TERMS if other != terms])
        history.append(("payment_terms", former, terms, "Contract amended"))
    if index % 7 == 3:
        history.append(("vendor_name", f"{name.split()[0]} Trading", name, "Legal name changed"))
    changes = []
    for column, old, new, reason in history:
        # Never on a working day, so that no payment or invoice is dated on the day of a change.
        day = books.day_between(date(2025, 6, 1), date(2026, 2, 28))
        when = books.during(date.fromordinal(day.toordinal() + 5 - day.weekday()))
        editor = books.someone("ap_specialist")
        change = r.VendorChange(books.new_id("CHG_"), key, column, old, new, when, editor, reason, "Vendors")
        changes.append(books.add(change))
        books.log("vendor", key, "master_data_changed", when, (column, old, new))
    created: datetime = books.during(books.day_between(date(2019, 1, 1), date(2024, 10, 31)))
    vendor = r.Vendor(
        key, name, kind, f"{random.getrandbits(96):024x}", *_COUNTRIES[pair % len(_COUNTRIES)], terms,
        _METHODS[index % len(_METHODS)], account, books.new_id("BR_TKN_"), "active", created,
        max([created, *(change.changed_at for change in changes)]), "Vendors",
    )  # fmt: skip
    prefix = random.choice(["INV-", "INV ", f"{name[:3].upper()}-", f"{name[:2].upper()}/", "", "No. 00"])
    tax_rate = Decimal(random.choice(["0", "0.05", "0.075", "0.10"]))
    return Supplier(books.add(vendor), changes, tax_rate, prefix, random.randrange(1_000, 900_000))
