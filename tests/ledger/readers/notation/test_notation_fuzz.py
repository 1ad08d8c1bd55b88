"""Any text gives events that can be stored and audited, or BadInput."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import json

from ledger import events as ev
from ledger.errors import BadInput
from projections.hearing.audit import audit
from projections.intake.logs import referee_log
from tests.rulings.cases import FOLDER

LOGS = [
    [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
    for path in sorted(FOLDER.glob("*.match"))
]
WORDS = sorted({word for log in LOGS for line in log for word in line.split()} | {",", "=", '"', "-0", "9" * 9, "gone"})
MORE = (
    *("ruled {} survived", "ruled {} destroyed by battle with {}", "ruled {} destroyed to={place}", "ruled {} takes 5"),
    *("ruled {} survived to={place}", "choose {}", "choose to save {} with {}", "saw {} at {place}", "saw {} power 1"),
    *("attack {} {}", "move {} {place}", "equip {} {}", "attach {} to {}", "return {}", "flip {}", "loop {}", "game"),
    *("  destroy {}, {}", "    destroy {}", "  redirect all to {place}", "  effect {} when=end", "  move {} {place}"),
    *(
        "  negate summon of {}",
        "  save all by destroying {}",
        "  control {} to seat 0",
        "effect {} because {} destroyed",
    ),
)
seeded = settings(
    max_examples=300, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def is_read_or_refused(data):
    try:
        _, entries = referee_log(data, "fuzz.match")
    except BadInput as refusal:
        return bool(refusal.problems) and all(problem.file and problem.cause for problem in refusal.problems)
    stored = json.decode(json.encode(entries), type=list[ev.Entry])
    return audit(ev.Match("fuzz", stored)).events == len(entries)


def mangled(random):
    lines = list(random.choice(LOGS))
    cards = [line.split()[1] for line in lines if line.startswith("card ")]
    places = ("b2", "a1", "charge", "hand", "trash") if "zx" in lines[0] else ("m1", "s1", "field", "hand", "graveyard")
    for _ in range(random.randint(1, 4)):
        at, roll = random.randrange(2, len(lines)), random.random()
        if roll < 0.7:
            line = random.choice(MORE).format(random.choice(cards), random.choice(cards), place=random.choice(places))
            lines.insert(random.choice((at + 1, len(lines))), line)
        elif roll < 0.8:
            lines.insert(at, random.choice(lines))
        else:
            words = lines[at].split(" ")
            words[random.randrange(len(words))] = random.choice((random.choice(WORDS), random.choice(cards), ""))
            lines[at] = " ".join(words)
    return "\n".join(lines)


@seeded
@given(st.binary() | st.text().map(lambda text: f"rules ygo\nplayers A, B\n{text}".encode()))
def test_any_bytes(data):
    assert is_read_or_refused(data)


@seeded
@given(st.randoms(use_true_random=True))
def test_mangled_logs(random):
    for _ in range(5):
        text = mangled(random)
        assert is_read_or_refused(text.encode()), text
