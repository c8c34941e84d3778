import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
INSTALLED_AS = {"workbench": "workbench", "migrations": "workbench/migrations", "samples": "workbench/samples"}


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    expected = set()
    for folder, installed in INSTALLED_AS.items():
        copy = shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
        expected |= {f"{installed}/{path.relative_to(copy)}" for path in copy.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    building = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", building], cwd=tmp_path, capture_output=True, check=True)
    with ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
