"""The stock phrases that show what kind of sentence one is, before the grammar reads it.

Each is a regular expression over a sentence's words, as `words_of` spells them.
"""

# "You can only use this effect once per turn", and other remarks that an audit does not check.
LIMIT = r"^(?:{ )?(?:you can only (?:use|activate|gain|apply|special summon)|this effect can)"
REMARK = r"^{ this (?!card)(?:\S+ ){0,2}is treated as"
# It holds wherever the card is, and cannot be negated.
IDENTITY = r"^{ this card (?:'s name )?is (?:always|not) treated as"
TRAP_MONSTER = r"^{ this card is (?:not treated as|also still) a trap"
# How the card is Summoned, or used as material.
PROCEDURE = (
    r"^(?:must|cannot be (?:normal|special)|this card (?:cannot|can only|must) (?:first )?be \S+ summoned)"
    r"|you can (?:also )?(?:normal|special|tribute|xyz) summon (?:/ set |or set )?this card(?! from (?:your|the) gy$)"
    r"|to (?:normal|tribute) summon|(?:used?|treat|treated) (?:\S+ ){0,12}material|^{ transfer"
)
# Continuous, although no word of it bears on a verdict by itself.
RESTRICTION = r"only (?:control|be (?:1|one|equipped)|equip|to)"
# What it costs to play a card that then stays on the field.
PLAYED_AT_A_COST = r"^activate (?:this card )?by (?:pay|tribut|send|discard|banish|plac)\w*"
# It takes back the sentence before it, at some times.
PROVISO = r"this effect (?:is not|is only|do not|only|can only be) appl(?:ied|y|ies)"

# Activated, in the words of the time before colons and semicolons.
OLDER_EFFECT = r"you (?:can|may)(?! only)|^(?:once per turn , )?(?:pay|discard|tribute|offer|select|by)"
OLDER_CONDITION = (
    r"^(?:(?:you can only )?activate (?:this card )?(?:only )?|this card can only be activated )(?:when|if|during)"
)
NEVER_ACTIVATED = (
    r"would|instead|damage step only|^when (?:equipped|resolving|battling)"
    r"|^(?!.*you can).*(?:during (?:the )?damage calculation|inflict the difference|resolves , (?:negate|it must))"
)
ANOTHER_PHASE = r"(?:standby|end|draw) phase|at the end of (?:\S+ ){1,3}(?:battle phase|turn)"
# A card that stays on the field, and goes on doing something to what it picked as it was activated.
TAKES_HOLD = r"^(?:activate this card by (?:\S+ ){0,12}targeting|target|select)"

# It says more about the effect before it.
STANDS_ALONE = (
    r"^(?:while|if (?:your|a|this card|the equipped) (?:\S+ ){0,9}(?:attack|attacked|battle)"
    r"|if you do not (?:control|have))"
)
FOR_A_TIME = r"this turn|until the|you do this|(?:destroyed|banished|sent) this way"
REFERS_BACK = (
    r"^(?:{|it|its|their|that|then|also|otherwise|and|however|if (?:it|that|you (?:do|cannot|call|activate))"
    r"|the player|this (?:synchro |fusion )?material)|the (?:selected|targeted)"
)
CHANGES_THE_BOARD = r"summon|equip|place|set|control|change|apply|activate 1"

# Even if the rest of a sentence is not understood, these tell when it does nothing.
WAITS = r"^(?:each time|when|after|at the|immediately)"
AFTER_A_BATTLE = r"at the end of the damage step|after damage calculation"
ANSWERS_AN_EFFECT = (
    r"^(?:negate|destroy this card) (?:(?!also)\S+ )*(?:that target|is targeted|activated|that activate)"
)
ITS_OWN_MOVE = r"^if this (?:face-up )?card (?:is (?:destroyed|sent)|would be|leave)|would send this card"
WHILE_EQUIPPED = r"^(?:{ )?(?:a|1) monster can only be equipped|^while this card is equipped to"
NEEDS_A_COUNTER = r"(?:with|remove) (?:(?!no|0|if|unless)\S+ ){0,4}\S*counter"
