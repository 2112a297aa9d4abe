"""`sparechair doctor`: each check is a module that gives a report. Only those that are run are imported."""

import json

from agent.app.options import Options


def run_doctor(options: Options, *, sound: bool = False) -> bool:
    """Whether all was well. A poor grade is still a grade, and a fault of sound counts only if sound was asked for."""
    sound = sound or options.microphone is not None or options.speaker is not None
    model = options.llm is not None or options.model is not None
    record: dict[str, object] = {}
    well = True
    if sound or not model:
        well = _check_sound(options, record) or not sound
    if model or not sound:
        well = _grade_model(options, record) and well
    if options.json:
        print(json.dumps(record))
    return well


def _check_sound(options: Options, record: dict[str, object]) -> bool:
    from agent.app.device_choice import chosen_devices
    from agent.app.doctor.sound import SoundCheck

    names = chosen_devices(options.microphone, options.speaker, remember=True)
    report = SoundCheck(*names, options).run()
    record["sound"] = report.record()
    return not report.faults


def _grade_model(options: Options, record: dict[str, object]) -> bool:
    from agent import event_loop
    from agent.app.doctor.model import examine
    from agent.app.preferences import recalled
    from agent.app.sessions import backend_for

    report = event_loop.run(examine(recalled(options, backend_for(options))))
    record["language_model"] = report.record()
    if not options.json:
        print("\n".join(report.lines()))
    return report.verdict != "unavailable"
