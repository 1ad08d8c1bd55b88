"""The rules of Z/X. A number is that of the Comprehensive Rules; the other ids are ours."""

_PRIORITY = "Z/X Wiki, https://zxtcg.fandom.com/wiki/Priority"
_DESTROY = "Z/X Comprehensive Rules, as quoted at https://zxtcg.fandom.com/wiki/Destroy"
_BATTLE = "Z/X Wiki, https://zxtcg.fandom.com/wiki/Battle and https://zxtcg.fandom.com/wiki/Power"
_CHARGE = "Z/X Wiki, https://zxtcg.fandom.com/wiki/Charge"
_CARD = "Z/X Wiki, http://zxtcg.wikia.com/wiki/Z/X_Card"
_TOKEN = "Z/X Wiki, https://zxtcg.fandom.com/wiki/Token"
_FAQ = "Z/X Wiki, http://zxtcg.wikia.com/wiki/Card_FAQ:Card_Type_and_Parameters"
_SQUARE = "Z/X Wiki, https://zxtcg.fandom.com/wiki/Square"
_TEXTS = "Printed card texts. We found no numbered rule and no ruling"

# Id to title, source and text.
TEXTS = {
    "702": (
        "Priority preprocessing",
        _PRIORITY,
        "Before a player gets priority, the Rule Effects are applied, round after round, until none is left. Standing "
        "abilities are worked out again between rounds. Lethal damage is never checked in the middle of an effect.",
    ),
    "904": (
        "Lethal Damage",
        _DESTROY,
        "A Z/X is destroyed by a Rule Effect when its damage is equal to or greater than its Power, or its Power is 0 "
        "or less. Whether a battle or an effect gets the credit is a second question, which 1203 and 1204 answer. It "
        "can go to nobody.",
    ),
    "1007.1": (
        "Destroy",
        _DESTROY,
        "To destroy a Z/X is to move it to its owner's Charge. Any other card that is destroyed goes to its owner's "
        "Trash.",
    ),
    "1007.2": (
        "Put in Charge is not destroyed",
        _DESTROY,
        "A Z/X that leaves its square without an instruction to destroy it, and without Lethal Damage, is not "
        "destroyed, even if it goes to Charge.",
    ),
    "1203.1": (
        "Destroyed by battle",
        _DESTROY,
        "A Z/X is destroyed by battle if it takes damage in a Battle Damage Step, and Lethal Damage destroys it in "
        "the priority preprocessing straight after. Damage at any other moment of a battle does not count.",
    ),
    "1203.2": (
        "Destroying by battle",
        _DESTROY,
        "The Z/X that dealt the damage in that Battle Damage Step is the one that destroyed it by battle. An earlier "
        "attacker is not.",
    ),
    "1204.1": (
        "The source of the effect",
        _DESTROY,
        "A Z/X that a card's effect destroys is destroyed by that card, wherever the card is by then.",
    ),
    "1204.2": (
        "An effect that says to destroy",
        _DESTROY,
        "A Z/X that an effect says to destroy is destroyed by that effect, whatever its damage and Power.",
    ),
    "1204.3": (
        "Damage or lost Power from an effect",
        _DESTROY,
        "If an effect deals damage to a Z/X or newly reduces its Power, and the first Rule Effect after that destroys "
        "it, the effect's source gets the credit. A card that arrives with a standing Power reduction is such a new "
        "reduction.",
    ),
    "1204.3a": (
        "Only the last blow counts",
        _DESTROY,
        "When damage or reductions from several sources add up, the last source gets the credit. The earlier ones get "
        "none.",
    ),
    "1204.3b": (
        "The aftermath is not the effect",
        _DESTROY,
        "A Z/X that outlasts the first Rule Effect, and falls to a later one that the first brought about, is not "
        "destroyed by the effect that began it all. No card gets the credit.",
    ),
    "1204.3c": (
        "Battle damage is no effect",
        _DESTROY,
        "A Z/X that battle damage destroys is not destroyed by an effect, even if an effect damaged or weakened it "
        "before.",
    ),
    "zx-damage": (
        "Damage",
        _BATTLE,
        "An attacker deals its Power to its target, which deals none back; a player who is hit loses 1 Life. Damage "
        "adds up through the turn, does not lower Power, and clears before the turn's bonuses end. A damage bonus is "
        "added to each share of a split, before any threshold is tested. No damage gets no bonus.",
    ),
    "zx-redirect": (
        "Another destination",
        _DESTROY,
        "An ability can put a destroyed Z/X somewhere else than Charge. It is still destroyed, and the credit is the "
        "same.",
    ),
    "zx-charge-excess": (
        "Charge Excess",
        _CHARGE,
        "Charge holds 4 cards, unless an effect changes that. Its owner picks the cards over the limit and puts them "
        "in Trash, which destroys nothing. Until 28 August 2013 (zx-2012, or full-charge=trash) a card bound for a "
        "full Charge went straight to Trash.",
    ),
    "zx-extra": (
        "Z/X Extra",
        _CARD,
        "A Z/X Extra that leaves the squares counts as entering its usual destination, and then goes face-up to "
        "Dynamis at once.",
    ),
    "zx-token": (
        "Tokens",
        _TOKEN,
        "A token acts as a card while it is on a square, and can be destroyed. It ceases to exist in any other zone.",
    ),
    "zx-improper": (
        "Playing over your own Z/X",
        _CARD,
        "When a Z/X is put on a square that holds another of the same player, the older one goes to Trash. It is not "
        "destroyed.",
    ),
    "zx-void-bringer": (
        "Void Bringer",
        _FAQ,
        "Void Bringer puts a Z/X from any square, Player Squares included, in Trash. It does not say to destroy, so "
        "the Z/X is not destroyed.",
    ),
    "zx-squares": (
        "Squares",
        _SQUARE,
        "The players share nine squares. A Z/X cannot go to the opponent's Player Square, or to a square that an "
        "enemy Z/X holds.",
    ),
    "zx-protection": (
        "Protection",
        _TEXTS,
        "A Z/X that cannot be destroyed by battle, or by effects, stays when that cause would destroy it. Whether "
        "protection from effects also stops an effect's lethal damage is an open point.",
    ),
    "zx-substitution": (
        "Something else instead",
        _TEXTS,
        "An ability can pay a price in place of a destruction. The saved Z/X is not destroyed. A card destroyed in "
        "its place is destroyed by that ability.",
    ),
    "zx-trigger": (
        "Triggers on destruction",
        _DESTROY,
        "An ability that waits for a Z/X to be destroyed in a certain way, or by a certain card, triggers only if "
        "1007, 1203 and 1204 say that it was.",
    ),
}
