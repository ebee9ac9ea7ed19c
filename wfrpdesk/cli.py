"""The command line. Qt is loaded only for the window and for printing."""

import argparse
import errno
import gc
import io
import json
import os
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn, TextIO

from wfrpdesk import __version__, system
from wfrpdesk.campaign import backups
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.own_files import write_output
from wfrpdesk.core.documents import BETWEEN_FIGHTS, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.forecasting import DEFENCES
from wfrpdesk.core.phrase import listed
from wfrpdesk.core.typed import folded, line
from wfrpdesk.rulesets import RULE_SETS

PROGRESS_EVERY = 2000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    parser = _Parser(
        prog="wfrpdesk",
        usage="wfrpdesk [CAMPAIGN]\n       wfrpdesk COMMAND ...",
        description="A character and encounter manager for WFRP. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"wfrpdesk {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="wfrpdesk", required=True)

    new = commands.add_parser("new", help="make a campaign file; never overwrites")
    new.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    new.add_argument("--rules", required=True, choices=list(RULE_SETS), help="the rule set")
    new.add_argument("--sample", action="store_true", help="start with a party and a fight")
    new.set_defaults(run=_new, writes=True)

    bring = commands.add_parser("import", help="add characters from stat blocks, spreadsheets, Foundry or an export")
    bring.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    bring.add_argument("files", type=Path, nargs="+", metavar="FILE", help="all are added, or none")
    bring.add_argument("--party", action="store_true", help="as player characters, not as NPCs")
    bring.set_defaults(run=_import, writes=True)

    export = commands.add_parser("export", help="write characters to a file that import reads back")
    export.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    export.add_argument("names", nargs="*", metavar="NAME", help="default: everyone")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.json")
    export.set_defaults(run=_export, writes=True)

    show = commands.add_parser("show", help="list characters with their worked-out figures")
    show.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    show.add_argument("names", nargs="*", metavar="NAME", help="default: everyone")
    show.add_argument("--json", action="store_true", help="for scripts")
    show.set_defaults(run=_show)

    pdf = commands.add_parser("print", help="write sheets, a roster, the GM's reference or a log to a PDF")
    pdf.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    pdf.add_argument("names", nargs="*", metavar="NAME", help="default: the party")
    pdf.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")
    pdf.add_argument("--paper", choices=("a4", "letter"), type=str.lower, help="default: as last used, or by locale")
    instead = pdf.add_mutually_exclusive_group()
    instead.add_argument("--blank", action="store_true", help="a blank sheet")
    instead.add_argument("--roster", metavar="ENCOUNTER", help="its foes, turn order and notes")
    instead.add_argument("--reference", action="store_true", help="the rules in brief, as the campaign plays them")
    instead.add_argument("--log", metavar="ENCOUNTER", help="its log; as Markdown if the file ends in .md")
    pdf.set_defaults(run=_print, writes=True)

    odds = commands.add_parser("odds", help="the exact odds of a single attack, with both unhurt")
    odds.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("defender", metavar="DEFENDER")
    odds.add_argument("--weapon", metavar="NAME", help="any that is carried; default: the one in hand")
    odds.add_argument("--defence", choices=list(DEFENCES), default="none", type=str.lower, help="default: none")
    odds.add_argument("--json", action="store_true", help="for scripts")
    odds.set_defaults(run=_odds)

    forecast = commands.add_parser("forecast", help="fight an encounter many times, and say how it goes")
    forecast.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    forecast.add_argument("encounter", metavar="ENCOUNTER")
    forecast.add_argument("--fights", type=int, default=10_000, metavar="N", help="default: 10000")
    forecast.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    forecast.add_argument("--json", action="store_true", help="for scripts")
    forecast.set_defaults(run=_forecast)

    kept = commands.add_parser("backups", help="list a campaign's backups, newest first")
    kept.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="it may be damaged, moved, renamed or gone")
    kept.add_argument("--json", action="store_true", help="for scripts")
    kept.set_defaults(run=_backups)
    return parser, commands.choices


def collect_seldom() -> None:
    """Starting makes many objects that last, and the collector would go through them again and again."""
    gc.set_threshold(20_000)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser, commands = _parsers()
    first = arguments[0] if arguments else ""
    try:
        if len(arguments) <= 1 and first not in commands and not first.startswith("-"):
            return _window(Path(first) if first else None)
        # Names may come before or after the options, which only a command's own parser allows.
        options = (
            commands[first].parse_intermixed_args(arguments[1:]) if first in commands else parser.parse_args(arguments)
        )
        _show_result(options.run(options), only_confirms="writes" in options)
    except Refusal as refusal:
        _tell(str(refusal))
        return 1
    except KeyboardInterrupt:
        _tell("cancelled.")
        return 130
    return 0


def _show_result(text: str, *, only_confirms: bool) -> None:
    trouble = _put(sys.stdout, text)
    # With a broken pipe the reader has all it wants, as with `| head`. And a file that is written stays written.
    if trouble and not (only_confirms or isinstance(trouble, BrokenPipeError)):
        raise Refusal(f"The output could not be written: {trouble.strerror}.")


def _tell(message: str) -> None:
    _put(sys.stderr, f"wfrpdesk: {line(message)}")


def _put(stream: TextIO | None, text: str) -> OSError | None:
    if stream is None:
        return OSError(errno.EBADF, "it is closed")
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        # Python would try the rest again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


def _need_qt(*, window: bool) -> None:
    if trouble := system.why_qt_cannot_start(window=window):
        raise Refusal(trouble)


def _window(campaign: Path | None) -> int:
    _need_qt(window=True)
    from wfrpdesk.ui.app.application import run

    return run(campaign)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _tell(f"warning: {warning}")


def _read(path: Path, *, writable: bool = False) -> Campaign:
    campaign = Campaign(path, writable=writable)
    _warn(campaign.problems)
    if campaign.store.outdated:
        _warn(each.text for each in campaign.news.values())
    return campaign


def _named(campaign: Campaign, names: Sequence[str]) -> list[Sheet]:
    everyone, chosen = campaign.active("party", "npc", "stash"), []
    foes = [sheet for fight in campaign.fights() for sheet in campaign.belonging_to(fight.id)]
    for name in names:
        exact = [sheet for sheet in everyone if sheet.name == name]
        found = exact or [sheet for sheet in everyone if sheet.name.casefold() == line(name).casefold()]
        found = found or [sheet for sheet in foes if sheet.name.casefold() == line(name).casefold()][:1]
        if not found:
            raise Refusal(f"{campaign.path} has no character named “{name}”.")
        chosen += found
    return chosen


def _new(options: argparse.Namespace) -> str:
    Campaign.create(options.campaign, RULE_SETS[options.rules], sample=options.sample)
    return f"Created {options.campaign}"


def _import(options: argparse.Namespace) -> str:
    from wfrpdesk.importers.batch import Batch, Source

    with _read(options.campaign, writable=True) as campaign:
        batch, shown = Batch(campaign, [Source.of_file(path) for path in options.files], party=options.party), 0
        for share in batch.read():
            if len(batch.drafts) >= shown + PROGRESS_EVERY:
                shown = len(batch.drafts)
                _tell(f"{shown} read, {share:.0%}")
        change, sheets, renamed = batch.change()
        campaign.apply(change)
    _warn(
        [*batch.warnings, *(f"{each.sheet.name}: {text}" for each in batch.drafts for text in each.warnings), *renamed]
    )
    return "\n".join(f"Imported {line(sheet.name)}" for sheet in sheets)


def _export(options: argparse.Namespace) -> str:
    from wfrpdesk.importers import exports

    with _read(options.campaign) as campaign:
        sheets = _named(campaign, options.names) or campaign.active("party", "npc", "stash")
        if not sheets:
            raise Refusal(f"{campaign.path} has no characters to export.")
        exports.save(campaign, sheets, options.output)
    return f"Wrote {options.output}"


def _show(options: argparse.Namespace) -> str:
    with _read(options.campaign) as campaign:
        rules, settings = campaign.rules, campaign.settings
        sheets = _named(campaign, options.names) or campaign.active("party", "npc")
        encounters = [encounter.name for encounter in campaign.fights()]
        if options.json:
            characters = [rules.as_json(sheet, settings) for sheet in sheets]
            whole = {"name": campaign.name, "rules": rules.key, "encounters": encounters, "characters": characters}
            return json.dumps(whole, indent=1)
        parts = [f"{campaign.name}: {rules.title}", *(rules.as_text(sheet, settings) for sheet in sheets)]
        if encounters and not options.names:
            parts.append(f"Encounters: {', '.join(encounters)}")
        return "\n\n".join(parts)


def _encounter(campaign: Campaign, name: str) -> str:
    everything = [*campaign.fights(), campaign.encounters[BETWEEN_FIGHTS]]
    found = [each for each in everything if each.name == name]
    found = found or [each for each in everything if each.name.casefold() == line(name).casefold()]
    if not found:
        raise Refusal(f"{campaign.path} has no encounter named “{name}”.")
    return found[0].id


def _print(options: argparse.Namespace) -> str:
    with _read(options.campaign) as campaign:
        named = options.log if options.roster is None else options.roster
        others = options.blank or options.reference or named is not None
        if others and options.names:
            raise Refusal("Names are only for character sheets.")
        sheets = [] if others else _named(campaign, options.names) or campaign.active("party")
        if not (sheets or others):
            raise Refusal(f"{campaign.path} has no party to print. Name a character instead.")
        key = "" if named is None else _encounter(campaign, named)
        _need_qt(window=False)
        from wfrpdesk.printing import log, output, pages, printouts

        if options.output.suffix.lower() == ".md":
            if options.log is None:
                raise Refusal("Only a log can be written as Markdown. Name the file .pdf.")
            write_output(options.output, log.markdown(campaign.encounters[key].name, log.entries(campaign, key)))
        else:
            output.start_without_display()
            if key:
                job = (printouts.fight_log if options.roster is None else printouts.encounter_roster)(campaign, key)
            elif others:
                job = (printouts.blank if options.blank else printouts.reference)(campaign)
            else:
                job = printouts.sheets(campaign, sheets)
            paper, title = options.paper or output.usual_paper(), job[0].name if len(job) == 1 else campaign.name
            output.save_pdf(pages.lay_out(job, paper), title, options.output, paper, _pages_done)
    return f"Wrote {options.output}"


def _odds(options: argparse.Namespace) -> str:
    from wfrpdesk.forecast import report

    with _read(options.campaign) as campaign:
        duels = campaign.rules.forecasting.duels
        if duels is None:
            raise Refusal(f"{campaign.rules.title} has no attacks to give odds for. Try the forecast command.")
        attacker, defender = (_named(campaign, [name])[0] for name in (options.attacker, options.defender))
        if "stash" in (attacker.role, defender.role):
            raise Refusal("A stash does not fight.")
        weapons = duels.weapons(attacker, campaign.settings)
        weapon = next(
            (each for each in weapons if options.weapon is None or folded(each) == folded(options.weapon)), None
        )
        if weapon is None:
            raise Refusal(f"{attacker.name} has no weapon named “{options.weapon}”, only {listed(weapons)}.")
        odds = duels.odds(attacker, defender, campaign.settings, weapon, options.defence)
    if options.json:
        return json.dumps(report.odds_json(odds), indent=1)
    chances = [f"{wounds:>3} Wounds {chance:7.2%}" for wounds, chance in sorted(odds.wounds.items()) if chance >= 5e-5]
    return "\n".join([f"{attacker.name} attacks {defender.name} with {weapon}. {report.odds_text(odds)}", *chances])


def _forecast(options: argparse.Namespace) -> str:
    from wfrpdesk.forecast import report
    from wfrpdesk.forecast.setup import Setup
    from wfrpdesk.forecast.simulation import simulate

    with _read(options.campaign) as campaign:
        setup = Setup.of(campaign, _encounter(campaign, options.encounter))
    said = time.monotonic()
    with closing(simulate(setup, options.fights, options.seed)) as tallies:
        for tally in tallies:
            if time.monotonic() > said + 5:
                said = time.monotonic()
                _tell(f"{tally.fights} of {options.fights} fights")
    if options.json:
        return json.dumps(report.as_json(setup, tally, options.seed), indent=1)
    return report.as_text(setup, tally, options.seed)


def _backups(options: argparse.Namespace) -> str:
    found = backups.of(options.campaign)
    if not found:
        # Refuses, with the cause, what is no campaign at all.
        Campaign(options.campaign, writable=False).close()
    if options.json:
        listing = [
            {"path": str(each.path), "made": each.made.isoformat(), "reason": each.reason, "damaged": each.damaged}
            for each in found
        ]
        return json.dumps(listing, indent=1)
    lines = [f"{each.made}  {each.about:<17}  {each.path}" for each in found]
    return "\n".join(lines) or f"{options.campaign} has no backups yet."


def _pages_done(done: int, total: int) -> None:
    if done % 50 == 0:
        _tell(f"page {done} of {total}")
