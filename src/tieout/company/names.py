"""Invented names and addresses. The word lists are ours, so that no library's update changes them."""

from tieout.company.draws import Draw


def _words(text: str) -> list[str]:
    return text.split()


_HEADS = _words("""
    Alder Amber Arden Ash Bel Birch Black Bram Brant Cald Carn Cedar Clay Corv Crane Dal Dray Dun East Elder
    Elm Fair Fal Fenn Flint Gale Garn Glen Gray Hal Hart Haw Hazel Holl Iron Kel Kest Lang Lark Lind Mar Mer
    Mill Norr Oak Orm Pell Pine Quar Rav Red Row Sel Stan Tam Thorn Tol Vale Wex Whit Wick Wyn Yar
""")
_TAILS = _words("""
    borne brook bury combe crest croft dale fell field ford gate grove haven holm hurst lake mere mont moor
    point ridge shaw stead stone vane view ward well wood worth
""")
_GIVEN = _words("""
    Aaron Adela Alma Andre Anika Bennett Bianca Caleb Carmen Celia Colin Dana Darius Delia Devon Edith Elias
    Erin Farah Felix Gavin Gloria Grant Hana Hector Imani Ivan Jada Jonas Joyce Keith Kendra Lena Lionel
    Lucia Malik Marcy Mateo Nadia Neil Nora Omar Paige Perry Priya Quinn Rafael Renee Rosa Ross Selena Simon
    Tara Theo Uma Victor Wade Wendy Xavier Yvette Zane
""")
_FAMILY_HEADS = _words("""
    Aber Bal Bex Cal Cor Dav Del Esk Far Gar Hol Ib Jar Kal Kov Lan Mac Mor Nak Ol Pem Quil Ren Sal Tav Ul
    Var Wes Yam Zel
""")
_FAMILY_TAILS = _words(
    "ado ander ani berg by dell enko erly etti ford ham ino kin lund mura nett ova sky ston wick"
)
_STREETS = _words("Avenue Boulevard Drive Parkway Road Street Way")
_STATES = (
    ("OH", 43), ("IN", 46), ("MI", 48), ("WI", 53), ("IL", 61), ("MO", 64), ("PA", 17), ("NC", 27),
    ("GA", 30), ("TN", 37), ("TX", 76), ("CO", 80), ("MN", 55), ("KY", 40),
)  # fmt: skip
_HOURS_BEHIND_UTC = dict.fromkeys(_words("WI IL MO TN TX MN"), 6) | {"CO": 7}
"""In standard time. The other states keep Eastern time."""
_LEGAL_FORMS = ("Inc.", "LLC", "Co.", "Corp.")
# Each use has its own stretch of the shuffled stems, so that two nodes never coin the same name.
_USES = _words("""
    client auditor banks customers suppliers services carriers plant debt cash receivables revenue payables
    journal payroll subsequent-events related
""")
_STRETCH = 100


class Names:
    """An engagement's stock of names."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._stems = Draw(seed, "stems").shuffled(head + tail for head in _HEADS for tail in _TAILS)

    def stems(self, use: str) -> list[str]:
        """A hundred words, such as `Larkfield`, that no other use has."""
        start = _USES.index(use) * _STRETCH
        return self._stems[start : start + _STRETCH]

    def company(self, use: str, index: int, trade: str) -> str:
        stem = self.stems(use)[index]
        return f"{stem} {trade} {Draw(self._seed, stem).choice(_LEGAL_FORMS)}"

    def person(self, role: str) -> str:
        """Whoever holds this role, such as `Larkfield Bank/officer`. The same role gives the same person."""
        draw = Draw(self._seed, f"person/{role}")
        return f"{draw.choice(_GIVEN)} {draw.choice(_FAMILY_HEADS)}{draw.choice(_FAMILY_TAILS)}"


class Addresses:
    """The street and town of any party, by its name."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def __getitem__(self, name: str) -> tuple[str, str]:
        draw = Draw(self._seed, f"address/{name}")
        street, town = (draw.choice(_HEADS) + draw.choice(_TAILS) for _ in range(2))
        state, area = draw.choice(_STATES)
        return (
            f"{draw.integer(10, 9800)} {street} {draw.choice(_STREETS)}",
            f"{town}, {state} {area}{draw.integer(100, 999)}",
        )

    def hours_behind_utc(self, name: str) -> int:
        _town, state, _zip_code = self[name][1].split()
        return _HOURS_BEHIND_UTC.get(state, 5)
