"""Match logs: lines and words are moved about, and taken from other logs."""

from functools import cache

from tests.cli_runner import EXAMPLES
from tests.fuzz.target import Target

ODD = ("", "0", "-0", "+999999999", "9" * 5000, "²", '"', '""', "=", ",", "#", "\t", "\x1b", "ß", "all", "self")


@cache
def samples():
    """The examples and the rulings, which between them use every statement."""
    rulings = sorted((EXAMPLES.parent / "tests" / "rulings").rglob("*.match"))
    return [path.read_bytes() for path in (*sorted(EXAMPLES.glob("*.match")), *rulings)]


def lines_of(data):
    return [line for line in data.decode(errors="replace").splitlines() if line.strip()[:1] not in ("", "#")]


def change(chance, data, scramble):
    lines = lines_of(data) or ["rules zx"]
    for _ in range(chance.randint(1, 3)):
        cards = [line.split()[1] for line in lines if line.startswith("card ") and line[5:].strip()] or ["a"]
        other = lines_of(chance.choice(samples()))
        theirs = {line.split()[1] for line in other if line.startswith("card ")}
        at = chance.randrange(min(2, len(lines) - 1), len(lines))
        words = lines[at].split(" ")
        word = chance.randrange(len(words))
        match chance.randrange(8):
            case 0 if len(lines) > 1:
                del lines[at]
            case 1:
                lines.insert(at + 1, chance.choice(lines))
            case 2 | 3:
                start = chance.randrange(len(other))
                for line in reversed(other[start : start + chance.randint(1, 3)]):
                    lines.insert(at + 1, " ".join(chance.choice(cards) if w in theirs else w for w in line.split(" ")))
            case 4:
                lines[at] = " ".join(chance.choice(cards) if each in cards else each for each in words)
            case 5:
                lines[at] = chance.choice(("  " + lines[at], lines[at].removeprefix("  ")))
            case 6:
                words[word] = words[word][: words[word].find("=") + 1] + chance.choice(ODD)
                lines[at] = " ".join(words)
            case _:
                words[word : word + chance.randrange(2)] = [chance.choice(chance.choice(other).split())]
                lines[at] = " ".join(words)
    return "\n".join(lines).encode()


TARGET = Target("fuzz.match", samples, change)
