"""`sparechair doctor`: each check is a module that gives a report. They are imported late, so that --help is quick."""

import json

from agent.cli.options import Options


def run_doctor(options: Options) -> bool:
    """Whether everything could be checked. A poor grade is still a grade."""
    import asyncio

    from agent.cli.doctoring.model import examine
    from agent.cli.remembering import recalled
    from agent.cli.starting import backend_for

    report = asyncio.run(examine(recalled(options, backend_for(options))))
    print(json.dumps({"language_model": report.record()}) if options.json else "\n".join(report.lines()))
    return report.verdict != "unavailable"
