"""Read the cards, prompts and catalogue that ship with the program, and check them."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from host.errors import BadInput
from host.spelling import printable

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
"""Holds cards/, prompts/ and models/: inside the package in a wheel, beside it in a checkout."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


R = TypeVar("R", bound=Record)


def each_fault(error: ValidationError) -> list[str]:
    return [
        printable(f"{'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg']}")
        for fault in error.errors()
    ]


def faults(error: ValidationError) -> str:
    return "; ".join(each_fault(error)[:10])


def read(path: Path, form: type[R]) -> R:
    try:
        return form.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        cause = faults(error)
    except (OSError, ValueError) as error:
        cause = str(error)
    raise BadInput(f"Cannot use {path}: {cause}. Mend the file, or install Tablehost again.")
