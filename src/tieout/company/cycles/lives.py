"""Changes in the estimate of how long an asset will last."""

from dataclasses import dataclass, replace
from datetime import date

from tieout.company.cycles.plant import Asset
from tieout.company.dates import business_day, month_end, months_between
from tieout.company.draws import Draw
from tieout.company.facts import fact


@dataclass(frozen=True, slots=True)
class LifeReview:
    asset: str
    surveyed_on: date
    proposed: date
    """The last month of use, by the surveyor."""
    decided_on: date
    adopted: date | None
    """The last month of use, by the President. Null where the old life stands."""

    def applied(self, asset: Asset, last_month: date | None) -> Asset:
        start = month_end(self.decided_on)
        if last_month is None:
            return replace(asset, revised_after=None, months_left=0)
        return replace(asset, revised_after=start, months_left=months_between(start, last_month))


@fact
def life_reviews(
    acquired_assets: list[Asset], year_start: date, year_end: date, draw: Draw
) -> list[LifeReview]:
    """Large old assets that were surveyed. The President adopts the advice, alters it or ignores it."""
    old = [a for a in acquired_assets if a.in_service_on < year_start and not a.sold_on]
    old.sort(key=lambda asset: asset.depreciated_by(year_end) - asset.cost)
    found = []
    for asset in draw.sample(old[:9], 5):
        surveyed = business_day(month_end(year_start, draw.integer(0, 6)).replace(day=draw.integer(1, 20)))
        left = 12 * asset.life - months_between(asset.in_service_on, year_end)
        proposed = month_end(year_end, max(2, round(left * draw.choice((0.3, 0.4, 0.5, 0.6, 1.6)))))
        adopted = draw.weighted((proposed, month_end(proposed, draw.integer(3, 12)), None), (4, 3, 3))
        found.append(
            LifeReview(asset.number, surveyed, proposed, business_day(surveyed, draw.integer(8, 35)), adopted)
        )
    return sorted(found, key=lambda review: review.decided_on)


@fact
def assets(acquired_assets: list[Asset], life_reviews: list[LifeReview]) -> list[Asset]:
    """Every asset held in the year, as it should be on the register."""
    reviews = {review.asset: review for review in life_reviews}
    return [r.applied(a, r.adopted) if (r := reviews.get(a.number)) else a for a in acquired_assets]
