"""The faults of a data file, as the user is told them."""

import pytest
from pydantic import ValidationError, field_validator

from host.base.data import each_fault, faults, read
from host.base.errors import Invalid
from host.base.record import Record
from host.language.wording import render
from tests.support.messages import refused


class Form(Record):
    numbers: tuple[int, ...] = ()
    term: str = ""

    @field_validator("term")
    @classmethod
    def refuse(cls, term):
        raise Invalid("terms-forgot", term=term)


def error_of(fields):
    with pytest.raises(ValidationError) as caught:
        Form.model_validate(fields)
    return caught.value


def test_our_own_refusal_is_worded_beside_pydantics_with_no_control_codes():
    told = [render(fault) for fault in each_fault(error_of({"numbers": 1, "term": "a\x1b[2Jb"}))]
    assert told == ["numbers: Input should be a valid tuple", "term: Value error, Forgot a [2Jb."]


def test_a_fault_in_no_field_is_the_files():
    assert render(faults(error_of(3))).startswith("the file: Input should be")


def test_ten_faults_are_told_at_most():
    told = render(faults(error_of({"numbers": [None] * 30}))).split("; ")
    assert [fault.partition(":")[0] for fault in told] == [f"numbers.{at}" for at in range(10)]


@pytest.mark.parametrize(("text", "cause"), [("=", "Invalid statement"), ("x = 1", "x: Extra")])
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "data.toml").write_text(text)
    with refused(f"Cannot use .*data.toml: {cause}.*Mend the file"):
        read(path, Form)
