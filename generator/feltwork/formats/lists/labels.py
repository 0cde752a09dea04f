"""What the words of a list mean: its headings, its places, and the rows that are no entries."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from .amounts import MOST_REMEMBERED


class Role(Enum):
    """What a column holds. A heading has the first role of which it holds a word."""

    SHARE = "% percent percentage pct share prozent anteil pourcentage porcentaje процент"
    BIG_BLINDS = "bb bbs blinds бб"
    OTHER = (
        "kos knockouts points punkte rebuys addons buyin change gain avg average cumulative ev icm "
        "очки"
    )
    BOUNTIES = "bounty bounties ko kopfgeld баунти"
    STACKS = (
        "chips chip chipcount stack stacks jetons tapis fichas fiches zetony zetonok marker "
        "фишки фишек стек фішки 筹码 籌碼 チップ スタック 칩"
    )
    PRIZES = (
        "prize prizes payout payouts pays winnings award preis preise preisgeld gewinn auszahlung "
        "prix gains premio premios premi premiacao prijs pris nagroda wygrana vyhra palkinto "
        "приз призы призовые выплата выигрыш 奖金 獎金 賞金 상금"
    )
    LAST_PLACE = "to until bis до"
    PLACE = (
        "place places position pos rank ranking finish from platz platze platzierung rang von "
        "classement puesto posicion lugar posicao colocacao posto posizione plaats plats plass "
        "miejsce misto sija место места місце от 名次 排名 順位 순위"
    )
    NUMBERING = "# no nr n° id index seat table sitz tisch siege asiento mesa стол 座位"
    NAME = (
        "name names player nick nickname username spieler joueur nom jugador nombre jogador nome "
        "giocatore speler naam spelare namn gracz hrac игрок имя ник гравець 玩家 姓名 名前 이름"
    )
    COUNT = "players winners count qty quantity anzahl"
    SUM = "total sum gesamt summe итого всего"


_ROLE_WORDS = {role: frozenset(role.value.split()) for role in Role}


def _words(label: str) -> list[str]:
    """Lower case, and Latin letters without their accents."""
    bare = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", label.lower()))
    return re.findall(r"n°|[%#]|[^\W\d_]+", unicodedata.normalize("NFC", bare))


def role_of(heading: str) -> Role | None:
    """
    >>> [role_of(heading).name for heading in ("Chip count", "Stack (BB)", "Prêmio", "Место")]
    ['STACKS', 'BIG_BLINDS', 'PRIZES', 'PLACE']
    """
    words = _words(heading)
    return next((role for role in Role if _ROLE_WORDS[role].intersection(words)), None)


_SUMS = (
    "total totals totale totaal totalt totaux subtotal sum sums summe summa somme suma soma somma "
    "gesamt gesamtsumme insgesamt razem lacznie celkem osszesen yhteensa toplam ukupno "
    "итого итог всего сумма разом всього σύνολο 合計 合计 总计 總計 합계"
)
_FACTS = (
    "pool prizepool preispool dotation cagnotte bolsa bote montepremi prijzenpot pula фонд "
    "guarantee guaranteed gtd average avg mean median durchschnitt schnitt moyenne moyen promedio "
    "media medio srednia средний среднее 平均 blinds level buyin buy fee rake entries entrants "
    "players remaining play date datum дата tournament turnier tournoi torneo турнир event final "
    "starting smallest largest durchschnittsstack"
)
_FILLERS = (
    "grand overall all of in the a prize prizes payout payouts paid chip chips stack stacks count "
    "money left table size de des du en premios fichas tapis jetons призовой общий фишек стек"
)
_SUM_WORDS = frozenset(_SUMS.split())
_SUMMARY_WORDS = _SUM_WORDS | frozenset(_FACTS.split())
_FILLER_WORDS = frozenset(_FILLERS.split())


def is_summary(label: str) -> bool:
    """Whether a row so labelled tells of the whole table. One other word makes it a name.

    >>> [is_summary(label) for label in ("Total chips", "Prize pool:", "Average Joe", "Total99")]
    [True, True, False, False]
    """
    if is_section(label):
        return True
    words = set(_words(label)) - _FILLER_WORDS
    return bool(words) and words <= _SUMMARY_WORDS and not re.search(r"[^\W\d]\d|_", label)


def is_section(line: str) -> bool:
    return re.fullmatch(r"(?i)(table|tisch|day|week|round|flight) #?\d\w?\b\D*", line) is not None


def may_be_a_figure(label: str) -> bool:
    """Whether a label is a name or a seat among players, and a statistic below their total."""
    figures = ("max", "min", "ante", "bb", "sb", "big blind", "small blind")
    return label.lower().strip(":") in figures or speaks_of_the_leader(label)


def speaks_of_the_leader(label: str) -> bool:
    return re.fullmatch(r"(?i)(chip ?)?lead(er)?:?|(big|biggest|top) stack:?", label) is not None


def speaks_of_a_sum(label: str) -> bool:
    words = _words(label)
    is_everyone = len(words) == 1 and words[0] in ("all", "alle", "tous", "todos", "tutti", "все")
    return is_everyone or any(word in _SUM_WORDS or word.startswith("gesamt") for word in words)


_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NAMED_PLACES = {word: place for place, word in enumerate((*_ORDINALS, "tenth"), 1)}
_NAMED_PLACES |= {"winner": 1, "champion": 1, "runner-up": 2, "runner up": 2}
_NAMED_PLACES |= {"sieger": 1, "erster": 1, "zweiter": 2, "dritter": 3, "vierter": 4}
_PLACE_SIGNS = {
    sign: f"{place}th"
    for signs in ("🥇 🥈 🥉", "I II III IV V VI VII VIII IX X")
    for place, sign in enumerate(signs.split(), 1)
}
_NAMED_PLACE = re.compile(rf"\b(?:{'|'.join(_NAMED_PLACES)})\b")
_PLACE_WORD = (
    r"(?:places?|prize|positions?|pos\.?|rank|platz|plätze|rang|puestos?|lugar(?:es)?|posto|"
    r"plaats|plats|miejsc[ea]|místo|мест[оа]|місце|位|名|위|등)"
)
_ENDING = r"(?:st|nd|rd|th|ers?|re|[eè]mes?|e|ter|te|de|ste|[dtrv]o|\.?[º°ªo]|-?(?:ое|е|й)|[.)])"
_ONE_PLACE = rf"(?:[#№=t第] ?)?([0-9]{{1,5}}){_ENDING}?(?: ?{_PLACE_WORD})?"
_THROUGH = r"(?:[-–—~〜/&]|to|thru|through|and|bis|und|à|a[lou]?|et|y|tot|t/m|do|до)"
PLACES = rf"(?:{_PLACE_WORD} ?)?{_ONE_PLACE}(?: ?{_THROUGH} ?{_ONE_PLACE})?"
_PLACES = re.compile(PLACES + ":?")


@lru_cache(maxsize=MOST_REMEMBERED)
def places_of(label: str) -> range | None:
    """
    >>> [list(places_of(label)) for label in ("2nd-3rd place", "2.-3.", "Platz 4", "Runner-up")]
    [[2, 3], [2, 3], [4], [2]]
    """
    label = _PLACE_SIGNS.get(label, label)
    spelled = _NAMED_PLACE.sub(lambda word: str(_NAMED_PLACES[word[0]]), label.lower())
    if not (found := _PLACES.fullmatch(spelled)):
        return None
    return range(int(found[1]), int(found[2] or found[1]) + 1) or None


_MONTH = r"(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[iy]|jun|jul|jui|aug|ago|ao[uû]|se[pt]|o[ckt]t|"
_MONTH += r"nov|de[cz]|déc|dic|ene|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+|\d+[-./]\d\d?[-./]\d+( [\d:]+)?"
    r"|\d+月\d+日",
    re.I,
)


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None
