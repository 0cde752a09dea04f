"""Every sentence that a hand's reason can hold. The hand's player is "you", his opponent "he".

A name in curly brackets is a figure (see `reason.py`) or else a term: words such as the hand's
name, which may quote a figure in their turn. No clause or term holds a digit.
"""

from enum import StrEnum


class Clause(StrEnum):
    # The verdict, which comes first.
    CLEAR = "{do}: it earns {ev} bb, against {rival_ev} for {rival}."
    BEATS_FOLDING = "{do}: it earns {ev} bb more than a fold."
    FOLD = "{do}: {rival} would lose {gap} bb."
    CLOSE = "{do}, but it is close: {ev} bb, against {rival_ev} for {rival}."
    MIX = "{do} or {or_do}: they earn about the same ({ev} and {rival_ev} bb)."
    WIDE_MIX = "{do} or {or_do}: they earn {ev} and {rival_ev} bb."
    WORSE = "{who} would {do}, but {rival} is better: {rival_ev} bb against {ev}."
    PAINTED = "{painter} this hand {do}. That earns {ev} bb, against {rival_ev} for {rival}."
    TO_THE_RAISER = (
        "{do} with every hand. He made the last bet or raise, and the engine never leads into "
        "that player."
    )
    TO_THE_LIMPER = "{do} with every hand, and let the limper act first."
    UNSURE = "That gap is within the model's error."

    # Why an action that earns less is taken all the same.
    SOMETIMES = "{who} will sometimes {or_do} instead."
    HABIT = "The habit of {habit} costs {gap} bb here."
    TOO_HONEST = (
        "The habit of bluffing too seldom costs {gap} bb here: the opponent knows it, and does "
        "not pay off."
    )
    PREDICTABLE = (
        "The opponent has adjusted to the habit of {habit}. Against his new play, this costs "
        "{gap} bb."
    )
    BETTER_STILL = "{best} would earn more still."
    FOR_BALANCE = "It gives up {gap} bb for balance: with no bluffs, value bets would not be paid."
    CARRIES_BLUFFS = "It gives up {gap} bb so that the range can carry more bluffs."
    ENOUGH_BLUFFS = "The range has all the bluffs that its value hands can carry."
    NO_MEDIUM_BLUFFS = "That gain comes from his folds, and these rules bluff only with weak hands."
    NO_BLUFFING_HIM = "These rules never bluff a loose player."
    BY_RULE = "These rules choose by the whole range, and here that costs {gap} bb."
    UNPLAYED = "No hand of the range bets here, so that figure is only a guess at his answer."
    HELD_BACK = "It counts only so far on the opponent keeping to his habits."
    PART_WAY = "It moves only part of the way from the library's play, on so rough an estimate."
    APPROXIMATE = "Its play is only approximate here, so go by the EVs."

    # Bets and raises after the flop.
    VALUE = (
        "This is for value: with {hand} you have {called} equity against the hands that continue."
    )
    THIN_VALUE = "This is thin value: with {hand} you have {called} equity when he continues."
    UNCALLED = "With {hand} you have {equity} equity, but he almost always folds."
    STRONG_DRAW = (
        "With {hand} this is a strong semi-bluff: {he_folds}, and you have {called} equity even "
        "when he continues."
    )
    SEMI_BLUFF = (
        "With {hand} this is a semi-bluff: {he_folds}, and you still have {called} equity when he "
        "continues."
    )
    PROTECTION = (
        "With {hand} this is for protection. You have only {called} equity when he continues, but "
        "{he_folds}, and those hands had a {denied} chance of winning."
    )
    BLOCK = (
        "With {hand} this is a blocking bet: you have {called} equity when he continues, and a "
        "small bet sets your own price for the showdown."
    )
    MERGED = (
        "With {hand} this lies between value and a bluff: you have {equity} equity, {called} when "
        "he continues, and {he_folds}."
    )
    BLUFF = "With {hand} this is a bluff: you have {equity} equity, and {he_folds}."
    PURE_BLUFF = "With {hand} this is a pure bluff: it needs {needs_folds} folds, and {he_folds}."
    MADE_BLUFF = (
        "This turns {hand} into a bluff. You have only {called} equity when he continues, but "
        "{better_folds} of his range is better and folds."
    )
    BLOCKS_CALLS = "Your cards help, since they block hands that would continue."
    RANGE_BET = "The limper bets his whole range small, whatever he holds."
    LARGER = "A larger bet would earn this hand {size_gain} bb more, but the range uses one size."
    SMALLER = "A smaller bet would earn this hand {size_gain} bb more, but the range uses one size."

    # Checks.
    SLOW_PLAY = (
        "With {hand} you have {equity} equity, so a check is a slow play: it keeps in the {folds} "
        "of his range that would fold to a bet."
    )
    HIDES_STRENGTH = "With {hand} you have {equity} equity, so a check is a slow play."
    LETS_HIM_BET = "It also lets him do the betting."
    GOOD_WHEN_CALLED = (
        "With {hand} you have {equity} equity, and {called} against the hands that would call "
        "a bet."
    )
    WORSE_WHEN_CALLED = (
        "With {hand} you have {equity} equity, but only {called} against the hands that would call "
        "a bet."
    )
    ONLY_BETTER_CALL = (
        "With {hand} you have {equity} equity, but next to nothing worse would call a bet."
    )
    ALL_OR_NONE = "With {hand} you have {equity} equity, and if you bet, {he_folds}."
    RAISED = "A bet would also be raised {raises} of the time."
    SMALL_POT = "A check keeps the pot small on the way to a showdown."
    SHOWS_DOWN = "A check takes the showdown."
    FREE_CARD = "A check sees the next card for nothing."
    CHEAP_CARD = "A check keeps the pot small while you draw."
    WEAK = "With {hand} you have {equity} equity, so a bet would be a bluff, and {he_folds}."
    HOPELESS = "With {hand} only a bluff can win. It needs {needs_folds} folds, and {he_folds}."
    BLOCKS_FOLDS = "Your cards block hands that would fold, which makes it a worse bluff."
    SOME_BLUFF = "Only some such hands can bluff, or he would call more often."

    # Calls and folds, on any street.
    PRICE = "With {hand} you have {equity} equity, and {call_needs}."
    EQUITY = "With {hand} you have {equity} equity."
    BLUFF_CATCHER = "With {hand} you beat only bluffs. That is {equity} equity, and {call_needs}."
    BLOCKS_VALUE = "Your cards block his value hands, so he is bluffing more often."
    BLOCKS_BLUFFS = "Your cards block his bluffs, so he has a real hand more often."
    PUSHED_OFF = "But more bets are coming, and this hand will often fold before the showdown."
    IMPLIED_ODDS = "What you win later, when the draw comes in, makes up the difference."
    WINS_LATER = "What you win on later streets makes up the difference."
    IF_YOU_RAISE = "With {hand} you have {equity} equity, and if you raise, {he_folds}."
    KEEPS_HIM_IN = "Just calling keeps in the {folds} of his range that would fold to a raise."
    RAISE_IS_THIN = "Against the hands that would call a raise you have only {called}."

    # Before the flop.
    OPEN = "You have {equity} equity against a random hand, with {behind} still to act."
    STEAL = (
        "This is a steal, with {equity} equity against a random hand and only {behind} to get past."
    )
    WINS_AT_ONCE = "It wins the pot at once {folds} of the time."
    VALUE_RAISE = "This is for value: you have {equity} equity against {ranges}."
    LIGHT_RAISE = "With {equity} equity against {ranges}, this counts on folds."
    RAISES_BEHIND = "You have {equity} equity against {ranges}, and a raise takes the lead."
    LIMP = "A limp is cheap: you have {equity} equity against {ranges}, and it needs {price}."
    TRAP = "With {equity} equity against {ranges} this is a trap: it keeps worse hands in."
    FREE_FLOP = "You have {equity} equity against {ranges}, and a check sees the flop for nothing."
    PRICED = "You have {equity} equity against {ranges}, and {call_needs}."
    OTHERS_BEHIND = "But the players still to act can come in too."
    FLOPS_SETS = "A small pair can flop a set and win a big pot."
    SUITED_ACE = "A suited ace can make the nut flush, and leaves fewer aces for the others."
    CONNECTED = "Suited and connected, it flops many draws."
    HIGH_CARDS = "Two high cards often make top pair with a good kicker."
    WEAK_KICKER = "When its high card pairs, its kicker is often beaten."
    RAGGED = "Offsuit and unconnected, it seldom flops enough to go on."
    OTHERS_ADD = "{others} adds {shift} bb to {staked}."
    OTHERS_TAKE = "{others} takes {shift} bb from {staked}."
    PRIZES_ADD = "By an estimate, {prizes} adds {prize_shift} bb to {staked}."
    PRIZES_TAKE = "By an estimate, {prizes} takes {prize_shift} bb from {staked}."
