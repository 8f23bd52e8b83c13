from tieout.company.cycles.users import utc_offset
from tieout.company.names import Addresses


def test_the_offices_clock_is_that_of_its_state():
    towns = [Addresses(seed) for seed in range(200)]
    offsets = {each["Acme"][1].split()[1]: utc_offset("Acme", each) for each in towns}
    assert [offsets[state] for state in ("GA", "OH", "TX", "IL", "CO")] == [5, 5, 6, 6, 7]
