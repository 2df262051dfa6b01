"""Whether the checker bears out a script's findings."""

from __future__ import annotations

from ..model import Chain, CheckedSheet, Finding, Sheet, Verdict


def findings_of(sheet: Sheet) -> list[Finding]:
    return [block for block in sheet.blocks if isinstance(block, Finding)]


def counted_steps(sheet: Sheet) -> list[int]:
    """The positions of the steps in the order of the page, without the lines that belong to a finding alone."""
    findings = findings_of(sheet)
    chained = {position for block in sheet.blocks if isinstance(block, Chain) for position in block.steps}
    apart = {position for finding in findings for position in finding.corrections} - chained
    apart.update(finding.quoted for finding in findings)

    def on_the_page(position: int) -> tuple[int, bool]:
        after = sheet.steps[position].inline_after
        return (position, True) if after is None else (after, False)

    return sorted((position for position in range(len(sheet.steps)) if position not in apart), key=on_the_page)


def failure(checked: CheckedSheet, finding: Finding) -> str | None:
    """Why a finding fails. It passes if its line gets the expected verdict and its correction is proved."""
    expected, outcome = checked.sheet.steps[finding.quoted].expected, checked.outcomes[finding.quoted]
    if outcome.verdict is not expected:
        return f"the line is {outcome.verdict}, not {expected}"
    if outcome.unexpected:
        return outcome.unexpected
    verdicts = [checked.outcomes[position].verdict for position in finding.corrections]
    for verdict in verdicts:
        if verdict not in (Verdict.PROVED, Verdict.ASSUMED):
            return f"its correction is {verdict}"
    return None if Verdict.PROVED in verdicts else "it has no proved correction"
