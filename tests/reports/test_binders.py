import pytest

from tieout.content import BUILT_IN
from tieout.engagements import pins
from tieout.engagements.engagement import Manifest
from tieout.harness.record import EngagementRecord
from tieout.reports.binders import find_binder

ON_3_13 = "2f6a5657c470a6cba1b317765de439eafbfa0989d4954ad452877bb39eb97320"
"""The fingerprint of manufacturing-1 in a log that tieout 0.1.0 wrote on Python 3.13."""


def found(fingerprint):
    name = "manufacturing-1"
    record = EngagementRecord.model_construct(name=name, reference=name, fingerprint=fingerprint, spec=None)
    return find_binder(record, [BUILT_IN])


@pytest.mark.standard
def test_a_log_opens_the_documents_that_its_agent_saw_and_no_others():
    for fingerprint in (ON_3_13, pins.shipped()["manufacturing-1"]):
        assert Manifest.of(found(fingerprint).folder).fingerprint == fingerprint
    assert found("0" * 64) is None
