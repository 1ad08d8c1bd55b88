"""Rulings, each written with names alone and with typed abilities."""

BATTLE_BY_NAME = """\
rules ygo
players Kai, Mio
Kai has "Gemini Elf"
Kai has "Axe of Despair" on "Gemini Elf"
Mio has "Giant Rat" in defense
Mio has "Macro Cosmos"
turn Kai
attack "Gemini Elf" "Giant Rat"
trigger "Giant Rat"
"""
BATTLE_TYPED = """\
rules ygo
players Kai, Mio
card elf "Gemini Elf" owner=Kai at=m1 atk=1900 def=900
card axe "Axe of Despair" owner=Kai at=s1 kind=equip
  atk +1000 to equipped
card rat "Giant Rat" owner=Mio at=m1 atk=1400 def=1450 position=defense
card cosmos "Macro Cosmos" owner=Mio at=s1 kind=trap
  redirect all to banished
turn Kai
equip axe elf
attack elf rat
effect rat because rat destroyed by battle
"""
CHAIN_BY_NAME = """\
rules ygo
players Kai, Mio
Kai has "Raigeki" in hand
Kai has "Infinite Impermanence" set
Mio has "Baronne de Fleur"
turn Kai
chain
  effect Raigeki
  effect Baronne
  effect Impermanence on Baronne
"""
CHAIN_TYPED = """\
rules ygo
players Kai, Mio
card raigeki "Raigeki" owner=Kai at=hand kind=spell
card impermanence "Infinite Impermanence" owner=Kai at=s1 kind=trap position=set
card baronne "Baronne de Fleur" owner=Mio at=m1 atk=3000 def=2400
turn Kai
chain
  effect raigeki
    destroy enemy monster
  effect baronne
    negate activation of raigeki
    destroy raigeki
  effect impermanence
    target baronne
    negate effects of baronne this turn
"""
ZX_BY_NAME = """\
rules zx
players Aoi, Ren
Aoi has 灯の天使ルミ on a1 damage=2000 as first
Aoi has 灯の天使ルミ on b2 as second
Ren has 花火師カガリ in hand
turn Ren
play カガリ a2
effect カガリ on first=3000, second=4000
"""
ZX_TYPED = """\
rules zx
players Aoi, Ren
card first owner=Aoi at=a1 power=4000 damage=2000 tags=Angel
  power +1000 to self per other own Angel
card second owner=Aoi at=b2 power=4000 tags=Angel
  power +1000 to self per other own Angel
card kagari owner=Ren at=hand power=5500
turn Ren
play kagari a2
effect kagari
  damage first 3000
  damage second 4000
"""
# The card that is asked about, and the two logs.
RULINGS = {
    "a battle": ("Giant Rat", BATTLE_BY_NAME, BATTLE_TYPED),
    "a chain of three": ("Baronne de Fleur", CHAIN_BY_NAME, CHAIN_TYPED),
    "Z/X damage": ("second", ZX_BY_NAME, ZX_TYPED),
}
# Cards whose precedents are looked up. No card has more rulings than Mystical Space Typhoon.
LOOK_UPS = {
    "a battle's cards": ("Gemini Elf", "Axe of Despair", "Giant Rat", "Macro Cosmos"),
    "the card with the most rulings": ("Mystical Space Typhoon",),
}
