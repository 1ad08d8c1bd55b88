"""The `key` commands, which show the signing key and pin other people's."""

import click

from cli import options
from cli.terminal import say, say_json, say_table
from projections.desk.proof.keys import own_key, pin_key, pinned_keys, unpin_key


@click.group()
def key() -> None:
    """Show your public key, and pin those of judges whom you trust.

    \b
    Example:
      matchledger key show
    """


@key.command()
@options.as_json
def show(as_json: bool) -> None:
    """Your public key, to hand to players before the event.

    \b
    Example:
      matchledger key show
    """
    own = own_key(options.OWNER)
    if as_json:
        say_json(own)
    else:
        say(own.key)
        say(f"Its secret half is in {own.file}. Keep that to yourself.", err=True)


@key.command()
@click.argument("public_key", metavar="KEY")
@click.argument("name", nargs=-1, required=True)
def pin(public_key: str, name: tuple[str, ...]) -> None:
    """Trust a judge's public key. Take it from the judge, not from a receipt.

    \b
    Example:
      matchledger key pin ed25519:... Mori, head judge
    """
    pinned = pin_key(options.OWNER, public_key, " ".join(name))
    say(f"Pinned as {pinned.name}.")


@key.command()
@click.argument("key_or_name")
def unpin(key_or_name: str) -> None:
    """Stop trusting a key.

    \b
    Example:
      matchledger key unpin "Mori, head judge"
    """
    unpin_key(options.OWNER, key_or_name)
    say("Unpinned.")


@key.command("list")
@options.as_json
def list_(as_json: bool) -> None:
    """The keys that you trust.

    \b
    Example:
      matchledger key list
    """
    pinned = pinned_keys(options.OWNER)
    if as_json:
        say_json(*pinned)
    elif pinned:
        say_table(("Key", "Whose"), [(each.key, each.name) for each in pinned])
    else:
        say("No key is pinned.")
