import pytest

from tests.support.api import analyse, upload

STANDARDS = b"concentration,signal\n0,0.9\n1,3.1\n2,4.9\n3,6.9\n4,9.1\n"  # 1 + 2 c


def test_typed_and_dropped_signals_are_read_off_the_curve(client):
    request = {"method": "calibration_curve", "label_column": "concentration"}
    analysis = analyse(client, upload(client, STANDARDS), request)
    address = f"/api/analyses/{analysis['id']}/read-back"

    typed = client.post(address, json={"signals": [6, 50]}).json()
    file = {"file": ("new.csv", b"sample,signal\nriver,6\nwell,50\n")}
    dropped = client.post(f"{address}/files", files=file).json()

    assert [each["sample"] for each in dropped] == ["river", "well"]
    for inside, outside in (typed, dropped):
        assert (inside["concentration"], outside["extrapolated"]) == pytest.approx((2.5, 24.5))
        assert outside["concentration"] is None
    refusal = client.post(address, json={"signals": [6], "analyte": "Pb"})
    assert refusal.status_code == 422
    assert "no curve for “Pb”" in refusal.json()["detail"]
