from benchmarks import growing


def words(folder):
    return [word for path in sorted(folder.rglob("*.txt")) for word in path.read_text("utf-8").split()]


def test_a_larger_archive_has_new_words_and_the_same_seed_the_same(tmp_path, monkeypatch, project):
    monkeypatch.setattr(growing, "SOURCES", 3)
    monkeypatch.setattr(growing, "YEARS", range(1946, 1950))
    monkeypatch.setattr(growing, "RANKS", 1 << 18)
    sizes = {"small": 1, "again": 1, "large": 10}
    small, again, large = (words(growing.generate(tmp_path / name, times, 1)) for name, times in sizes.items())
    assert small == again
    assert 7 < len(large) / len(small) < 14
    assert 2.5 < len(set(large)) / len(set(small)) < 6  # Heaps' law, with an exponent between 0.4 and 0.8.
    project.ingest(tmp_path / "small")
    assert project.sql("SELECT count(DISTINCT dated), count(DISTINCT source) FROM documents")[1] == [(4, 3)]
