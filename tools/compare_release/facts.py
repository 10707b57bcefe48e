"""Reduces a JSON report to its substance, one line for each fact, without order or wording."""

import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
WORDING = {"message", "label", "notes", "reason", "description", "proof"}
FINDING_LISTS = ("findings", "why_not", "fixed")


def _place(item: Json) -> str:
    return f"{item.get('file')}:{item.get('line')}"


def _substance(value: object) -> object:
    if isinstance(value, dict):
        return {key: _substance(each) for key, each in value.items() if key not in WORDING}
    return [_substance(each) for each in value] if isinstance(value, list) else value


def _brief(value: object) -> str:
    return json.dumps(_substance(value), sort_keys=True, ensure_ascii=False)


def _finding_facts(field: str, finding: Json) -> Iterator[str]:
    head = f"{finding['severity']}[{finding['rule']}] {_place(finding)}"
    culprits = ", ".join(sorted(_place(culprit) for culprit in finding["culprits"]))
    platforms = " ".join(sorted(finding["platforms"]))
    yield f"{field}: {head} ({platforms})" + (f" culprits {culprits}" if culprits else "")
    if fix := finding["fix"]:
        yield f"repair: {head}, {fix['safety']}, in the {fix['target']}\n{fix['diff'].rstrip()}"


def _job_facts(job: Json) -> Iterator[str]:
    yield f"job: {job['name']} ({job['platform']})"
    for key, values in job["variant"].items():
        yield f"job: {job['name']} has {key} {_brief(values)}"


def _explanation_facts(part: Json) -> Iterator[str]:
    name = part["platform"]
    yield f"platform: {name}, {part['job_count']} jobs, failed {part['failed']}, {part['files']}"
    for table in part["tables"]:
        for step in table["steps"]:
            for row in step["rows"]:
                cells = ", ".join(
                    f"{cell['value']}{' changed' if cell['changed'] else ''} {_place(cell)}"
                    for cell in row["cells"]
                )
                keys = "+".join(table["keys"])
                yield f"table: {name} {keys} after {step['file']}: {row['state']} {cells}"
    for value in part.get("history", []):
        events = ", ".join(f"{event['kind']} {_place(event)}" for event in value["events"])
        yield f"history: {name} {value['value']}, built {value['built']}: {events}"


def facts(report: Json) -> Iterator[str]:
    for field, value in report.items():
        if not isinstance(value, list):
            yield f"{field}: {_brief(value)}"
            continue
        for item in value:
            if field in FINDING_LISTS:
                yield from _finding_facts(field, item)
            elif field == "jobs":
                yield from _job_facts(item)
            elif field == "platforms":
                yield from _explanation_facts(item)
            else:
                yield f"{field}: {_brief(item)}"


def wording(value: object, field: str = "") -> Iterator[str]:
    """Every sentence of a report."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from wording(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from wording(each, field)
    elif field in WORDING and value is not None:
        yield f"{field}: {value}"
