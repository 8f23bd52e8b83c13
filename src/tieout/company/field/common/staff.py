"""The company's own people, who come and go, and their raises."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from tieout.company.dates import business_day, next_weekday
from tieout.company.draws import Draw
from tieout.company.field import roster as posts
from tieout.company.field.chart import Account
from tieout.company.field.directory import Directory
from tieout.company.field.noise import grouped, numbered, pick, wobble
from tieout.company.field.records.people import Change, Employee, Post, Raise
from tieout.company.field.roster import Roster
from tieout.company.field.year import Year
from tieout.company.money import Cents
from tieout.priors.model import IndustryPriors

_OFFICE = (
    Post(posts.PRESIDENT, "Administration", 1, 4.2),
    Post(posts.CFO, "Finance", 1, 3.0),
    Post(posts.CONTROLLER, "Finance", 1, 2.0),
    Post(posts.MANAGER, "", len(posts.DEPARTMENTS), 1.6),
    Post(posts.ACCOUNTANT, "Finance", 3, 1.2),
    Post(posts.PAYABLES_CLERK, "Finance", 5, 0.78),
    Post(posts.CREDIT_CLERK, "Finance", 4, 0.78),
    Post(posts.PAYROLL_CLERK, "Administration", 4, 0.82),
    Post(posts.ORDER_CLERK, "Customer service", 5, 0.75),
    Post(posts.SELLER, "Sales", 8, 0.9),
)
_USUAL_RAISE = {"Annual review": 0.03, "Market adjustment": 0.045, "Added duties": 0.06}
_MONDAY = 0


def all_posts(industry_posts: list[Post]) -> list[Post]:
    """Every post, with how many hold it."""
    return [*_OFFICE, *industry_posts]


def average_pay(priors: IndustryPriors, draw: Draw) -> Cents:
    """A year's pay for a full-time employee."""
    return round(draw.statistic(priors.average_pay) * 100)


def office_pay(office_posts: list[Post], average_pay: Cents) -> Cents:
    """The year's planned office salaries."""
    return sum(round(post.seats * post.pay * average_pay) for post in (*_OFFICE, *office_posts))


def hires(
    all_posts: list[Post], average_pay: Cents, year: Year, directory: Directory, draw: Draw
) -> tuple[Employee, ...]:
    """Each seat's holders, one after another."""
    found: dict[str, Employee] = {}
    for post in all_posts:
        for seat in range(post.seats):
            own = draw.of(f"{post.title}/{seat}")
            for turn, (hired, left) in enumerate(_tenures(post, year, own)):
                key = f"{post.title}/{seat}/{turn}"
                while (name := directory.person(key)) in found:
                    key += "+"
                found[name] = Employee(
                    name=name,
                    post=post.title,
                    department=post.department or posts.DEPARTMENTS[seat % len(posts.DEPARTMENTS)],
                    supervisor="",
                    account=post.account,
                    hired=hired,
                    left=left,
                    address=directory.address(name, local=True),
                    bank_account=directory.account(name),
                    rate=round(average_pay * post.pay * own.size(0.1) / 2080 / 5) * 5,
                    benefits=own.choice((0, 4_200, 4_200, 7_800, 11_600, 11_600)),
                    account_holder=name,
                )
    return tuple(numbered(found.values(), "E", lambda employee: employee.hired, draw))


def _tenures(post: Post, year: Year, draw: Draw) -> Iterator[tuple[date, date | None]]:
    hired = next_weekday(year.first_day - timedelta(draw.integer(20, 4_000)), _MONDAY)
    while post.turns_over and draw.chance(0.2):
        left = next_weekday(max(hired, year.first_day) + timedelta(draw.integer(40, 440)), 4)
        if left >= year.horizon:
            break
        yield hired, left
        hired = left + timedelta(3 + 7 * draw.integer(0, 5))
    if hired < year.horizon - timedelta(7):
        yield hired, None


def supervised(hires: tuple[Employee, ...], draw: Draw) -> tuple[Employee, ...]:
    """Whom each reports to, and which of the plant's crews work nights."""
    by_post = grouped(hires, lambda employee: employee.post)
    heads = {manager.department: manager.name for manager in by_post[posts.MANAGER]}
    heads["Finance"] = by_post[posts.CONTROLLER][0].name
    crews = [supervisor.name for supervisor in by_post.get(posts.SUPERVISOR, [])]
    senior = (posts.CFO, posts.CONTROLLER, posts.MANAGER)

    def placed(employee: Employee) -> Employee:
        if employee.account is Account.PLANT_WAGES:
            crew = draw.of(employee.name).integer(0, len(crews) - 1)
            return replace(employee, supervisor=crews[crew], nights=crew % 2 == 0)
        if employee.post in senior:
            return replace(employee, supervisor=by_post[posts.PRESIDENT][0].name)
        head = heads.get(employee.department, heads["Operations"])
        return replace(employee, supervisor="" if employee.post == posts.PRESIDENT else head)

    return tuple(map(placed, hires))


def staff(supervised: tuple[Employee, ...], all_posts: list[Post], year: Year, draw: Draw) -> list[Employee]:
    """The staff as the books have them. Three pairs work remotely, three are on leave, and crews rotate."""
    movable = {post.title for post in all_posts if post.turns_over}
    steady = [e for e in supervised if e.post in movable and e.hired < year.start and not e.left]
    teams = grouped(draw.shuffled(steady), lambda employee: employee.supervisor).values()
    pairs = draw.shuffled(team[at : at + 2] for team in teams for at in range(0, len(team) - 1, 2))
    changed = {}
    for index, pair in enumerate(pairs[:6]):
        for each in pair:
            logged = index in (4, 5)
            if index % 2:
                away = next_weekday(year.start + timedelta(draw.of(each.name).integer(20, 110)), _MONDAY)
                changed[each.id] = replace(each, away="Leave", away_from=away, away_logged=logged)
            else:
                remote = replace(each, away="Remote", away_from=each.hired, away_logged=logged)
                changed[each.id] = replace(remote, benefits=0, nights=False)
    night_crews = grouped((e for e in supervised if e.nights), lambda employee: employee.supervisor)
    for index, crew in enumerate(draw.shuffled(night_crews.values())[:3]):
        moved = next_weekday(year.start + timedelta(draw.integer(20, 120)), _MONDAY)
        for each in crew:
            if each.id not in changed and each.hired < moved:
                kept = index < 2
                changed[each.id] = replace(
                    each, days_from=moved, premium_paid_on_days=kept, premium_protected=kept
                )
            elif each.id not in changed:
                changed[each.id] = replace(each, nights=False)
    return [changed.get(employee.id, employee) for employee in supervised]


def roster(staff: list[Employee]) -> Roster:
    """Who holds which post."""
    return Roster(staff)


def routine_raises(staff: list[Employee], roster: Roster, year: Year, draw: Draw) -> list[Raise]:
    """One for each employee who stays, mostly in the first half of the year."""
    found = []
    for employee in staff:
        own = draw.of(employee.name)
        day = next_weekday(year.start + timedelta(own.integer(0, 150)), _MONDAY)
        if employee.hired < year.start and not employee.left and employee.post != posts.PRESIDENT:
            reason = pick(own, list(_USUAL_RAISE))
            rate = round(employee.rate * (1 + max(0.005, _USUAL_RAISE[reason] + wobble(own, 0.022))))
            found.append(
                Raise(
                    employee=employee.id,
                    day=day,
                    reason=reason,
                    keyed_by=pick(own, roster.names(posts.PAYROLL_CLERK)),
                    old_rate=employee.rate,
                    rate=rate,
                    approved_rate=rate,
                )
            )
    return numbered(found, "RAISE", lambda each: each.day, draw)


def staff_changes(
    staff: list[Employee], roster: Roster, year: Year, directory: Directory, draw: Draw
) -> list[Change]:
    """Moves of home and bank, and those absences that were logged."""
    found = []
    for each in staff:
        own = draw.of(each.name)
        clerk, checker = own.sample(roster.names(posts.PAYROLL_CLERK), 2)
        day = business_day(year.start + timedelta(own.integer(0, 360)))
        made: list[tuple[date, str, str, str]] = []
        if each.away_logged and each.away_from:
            made.append((max(each.away_from, year.start), "Status", "Active", each.away))
        if each.hired < day < (each.left or year.horizon):
            if own.chance(0.08):
                made.append((day, "Address", directory.address(f"{each.name}/old", local=True), each.address))
            if own.chance(0.05):
                made.append((day, "Bank account", directory.account(f"{each.name}/old"), each.bank_account))
        found += [
            Change(day=on, record=each.id, field=name, old=old, new=new, keyed_by=clerk, checked_by=checker)
            for on, name, old, new in made
        ]
    return found
