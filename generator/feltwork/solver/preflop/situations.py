"""The flops that the realisation model learns from: typical pairs of ranges, at several depths.

The ranges are fixed here, and not taken from the library, so that the library does not depend on
itself. They need only be plausible and varied: the model sees a range through its equities.
"""

from dataclasses import dataclass

_EARLY = "55+,44-22:0.3,A3s+,K9s+,Q9s+,J9s+,T9s,98s:0.5,87s:0.4,76s:0.4,65s:0.4,ATo+,KJo+"
_CUTOFF = "22+,A2s+,K3s+,Q6s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,A7o+,A5o,K9o+,QTo+,JTo,T9o"
_BUTTON = "22+,A2+,K2s+,Q2s+,J3s+,T5s+,95s+,85s+,74s+,64s+,53s+,K6o+,Q8o+,J8o+,T8o+,98o,87o"
_JUNK_SUITED = "K2s+,Q2s+,J2s+,T2s+,92s+,82s+,72s+,62s+,52s+,42s+,32s"
_DEFENCE = (
    f"99-22,ATs-A2s,{_JUNK_SUITED},KJs+:0.3,AJo-A2o,K2o+,Q3o+,J6o+,T6o+,96o+,85o+,75o+,64o+,53o+"
)
_TIGHT_DEFENCE = (
    f"JJ-22,AQs-A2s,{_JUNK_SUITED},AKo:0.3,AQo-A3o,K8o+,Q9o+,J9o+,T8o+,97o+,86o+,76o,65o,54o"
)
_SHORT_DEFENCE = (
    f"AA:0.5,A9s-A2s,{_JUNK_SUITED},A8o-A2o:0.5,KJo-K2o,Q2o+,J3o+,T5o+,95o+,85o+,74o+,63o+,53o+"
)
_SHORT_OPEN = "88+,A2s+,KTs+,K9s-K4s,Q9s-Q6s,J8s-J7s,A9o-A3o,AQo+:0.4,K8o+,Q9o+,J9o+,T9o"
_FLAT = "JJ-22,QQ:0.3,AQs-A2s,K8s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,54s,AQo-ATo:0.7,KJo+:0.7,QJo:0.5"
_LIMP = "random,22+:0.6,A7+:0.5,KT+:0.5,82o:0,72o:0,62o:0,52o:0,42o:0,32o:0,73o:0,83o:0,92o:0"
_CHECK = "random:0.75,K2s-K8s,Q2s-Q9s,J2s-J8s,22+:0.1,88+:0,A2+:0.4,A9+:0,KT+:0.1,QTs+:0"
_POLAR = (
    "88+,A8s+,KTs+,QJs,ATo+,KJo+,A7o-A2o:0.3,K7o-K2o:0.3,Q7o-Q4o:0.3,J7o-J5o:0.3,T9s,87s,76s,65s"
)
_LIMP_CALL = (
    "99-22,AA:0.3,A9s-A2s,K2s+,Q2s+,J2s+,T4s+,95s+,85s+,74s+,64s+,53s+,43s,"
    "A9o-A2o,K6o+,Q8o+,J8o+,T8o+,97o+,87o,76o"
)
_THREE_BET = (
    "99+,88-77:0.5,ATs+,A5s-A4s,KTs+,QTs+,JTs,J9s:0.5,T9s,T8s:0.5,98s:0.5,"
    "76s:0.4,65s:0.4,AJo+,KQo,ATo:0.4,KJo:0.4"
)
_CALL_THREE_BET = "JJ-22,AA:0.3,AQs-A2s,K6s+,Q8s+,J8s+,T7s+,97s+,86s+,76s,65s,54s,AQo-A9o,KTo+,QJo"
_TIGHT_THREE_BET = (
    "QQ+,JJ-TT:0.4,AKs,AQs:0.5,A5s-A3s:0.6,KTs+:0.4,AKo,AQo-AJo:0.4,KQo:0.4,76s:0.2,65s:0.2"
)
_TIGHT_CALL = (
    "QQ-55,AA:0.2,AQs-A8s,A5s-A4s,KTs+,QTs+,JTs,T9s,98s:0.5,87s:0.4,76s:0.4,"
    "65s:0.4,AKo:0.4,AQo,KQo:0.5"
)
_FOUR_BET = "KK+,QQ:0.6,AKs,AKo:0.6,A5s:0.6,KTs-KJs:0.3,AQo-AJo:0.3"
_CALL_FOUR_BET = "AA:0.4,QQ-77,AQs-ATs,KJs+,QJs,JTs,T9s:0.6,76s:0.4,65s:0.4,AQo:0.6"


@dataclass(frozen=True)
class Situation:
    name: str
    spr: float
    oop: str
    ip: str


SITUATIONS = tuple(
    Situation(name, spr, oop, ip)
    for name, sprs, oop, ip in (
        ("BB calls the button", (6, 16), _DEFENCE, _BUTTON),
        ("BB calls the button, short", (1.5, 3), _SHORT_DEFENCE, _SHORT_OPEN),
        ("BB calls an early open", (2.5, 7, 16), _TIGHT_DEFENCE, _EARLY),
        ("the button calls the cutoff", (4, 14), _CUTOFF, _FLAT),
        ("the button calls an early open", (8,), _EARLY, _FLAT),
        ("SB calls the cutoff", (5, 14), _FLAT, _CUTOFF),
        ("BB calls the small blind", (3, 12), _BUTTON, _DEFENCE),
        ("SB limps", (4, 25), _LIMP, _CHECK),
        ("the button limps heads-up", (8,), _CHECK, _LIMP),
        ("SB limps and calls a raise", (2, 10), _LIMP_CALL, _POLAR),
        ("the button calls a 3-bet", (1.5, 5), _THREE_BET, _CALL_THREE_BET),
        ("an early opener calls a 3-bet", (2.5, 7), _TIGHT_CALL, _TIGHT_THREE_BET),
        ("a 4-bet is called in position", (1, 3), _FOUR_BET, _CALL_FOUR_BET),
    )
    for spr in sprs
)
