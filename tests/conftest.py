import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the real data, config or saves."""
    for name in ("DATA", "CONFIG", "SAVES"):
        monkeypatch.setenv(f"TRACKER_{name}", str(tmp_path / name.lower()))
    monkeypatch.delenv("NO_COLOR", raising=False)
