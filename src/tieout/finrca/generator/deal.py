"""One dealing with one vendor. A failure or a look-alike is a short story told with its steps."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from tieout.finrca import records as r
from tieout.finrca.generator.books import Books, cents, working_day
from tieout.finrca.generator.masters import Supplier
from tieout.finrca.generator.purchases import Bill, Item, Ordered, draw_items, enter_invoice, place_order
from tieout.finrca.generator.settlement import Paid, pay

# Late enough for the order to fall in the ledger, and early enough for a second payment to clear.
FIRST_PAYMENT, LAST_PAYMENT = date(2025, 5, 5), date(2026, 5, 15)


class Proof(NamedTuple):
    anchor: r.Invoice | r.Payment | r.JournalLine | r.BankRow
    records: Sequence[r.Record]
    """With the anchor, the records that must be cited."""
    tables: tuple[str, ...] = ()
    """Further tables to be cited from, by any row of those records."""


class Deal:
    def __init__(self, books: Books, suppliers: Sequence[Supplier], *, close: bool = False) -> None:
        self.books, self.random = books, books.random
        self._suppliers, self._close = suppliers, close
        self.supplier = self.random.choice(suppliers)
        self.day = working_day(books.day_between(FIRST_PAYMENT, LAST_PAYMENT))
        """The day of payment, from which the other dates follow."""

    def with_supplier(self, suits: Callable[[Supplier], object]) -> None:
        self.supplier = self.random.choice([supplier for supplier in self._suppliers if suits(supplier)])

    def around_change(self, column: str, first: int, last: int) -> r.VendorChange:
        """Deal with a vendor whose record changed, and pay so many days after the change."""
        self.with_supplier(lambda supplier: supplier.change_of(column))
        change = self.supplier.change_of(column)
        assert change is not None
        self.day = working_day(change.changed_at.date() + timedelta(self.random.randint(first, last)))
        return change

    def size(self, nearest: float, farthest: float) -> float:
        """How far a story goes. The challenge split stays in the tenth that is hardest to call."""
        return nearest + (farthest - nearest) * self.random.random() * (0.1 if self._close else 1)

    def fee(self) -> Decimal:
        return cents(self.size(2, 60))

    def later(self) -> date:
        return working_day(self.day + timedelta(self.random.randint(2, 18)))

    def invoice_day(self) -> date:
        terms = int(self.supplier.as_of("payment_terms", self.day)[3:])
        return working_day(self.day - timedelta(max(14, terms + self.random.randint(-7, 5))))

    def items(self) -> list[Item]:
        return draw_items(self.books)

    def order(self, items: Sequence[Item], day: date) -> Ordered:
        return place_order(self.books, self.supplier, items, day, freight=self.random.random() < 0.3)

    def bill(self, items: Sequence[Item] = (), day: date | None = None, status: str = "paid") -> Bill:
        """An invoice that agrees with its order, where it has one. Given items bear no freight."""
        billed, day, ordered = items or self.items(), day or self.invoice_day(), None
        if self.random.random() < 0.62:
            freight = not items and self.random.random() < 0.3
            ordered = place_order(self.books, self.supplier, billed, day, freight=freight)
        return enter_invoice(self.books, self.supplier, billed, day, ordered, status=status)

    def bill_against(self, ordered: Sequence[Item], billed: Sequence[Item]) -> tuple[Ordered, Bill]:
        day = self.invoice_day()
        order = self.order(ordered, day)
        return order, enter_invoice(self.books, self.supplier, billed, day, order)

    def pay(self, *bills: Bill, day: date | None = None, share: float = 1, **how: Any) -> Paid:
        settles = {b.invoice.invoice_id: cents(b.invoice.invoice_total * Decimal(share)) for b in bills}
        return pay(self.books, self.supplier, day or self.day, settles, **how)

    def settle(self, **how: Any) -> Paid:
        """An ordinary payment, of one invoice or a few."""
        return self.pay(*(self.bill() for _ in range(self.random.choice([1, 1, 1, 1, 1, 2, 3]))), **how)
