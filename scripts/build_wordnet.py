"""Build the shipped WordNet table from Debian's wordnet-base and wordnet-sense-index.

    python scripts/build_wordnet.py [/usr/share/wordnet]

It keeps facts only: synonym sets, hypernym links, sense counts and irregular forms.
"""

import sys
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent.parent / "workbench" / "language" / "data"
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def lines(strings: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def main(source: Path) -> None:
    senses = {}
    for line in (source / "index.sense").read_text().splitlines():
        key, offset, number, count = line.split()
        lemma, rest = key.split("%")
        senses[lemma, SENSE_KEY_PARTS[rest[0]], offset] = int(number), int(count)

    synsets: dict[tuple[str, str], int] = {}
    topics, members, links, irregular = [], [], [], []
    for name, part in PARTS_OF_SPEECH.items():
        for line in (source / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):
                continue
            offset, topic, _, size, *rest = line.split("|")[0].split()
            synset = synsets[part, offset] = len(synsets)
            topics.append(int(topic))
            words, pointers = rest[: 2 * int(size, 16) : 2], rest[2 * int(size, 16) :]
            for word in words:
                word = word.split("(")[0]
                members.append((word.replace("_", " "), synset, *senses[word.lower(), part, offset]))
            places = range(1, 1 + 4 * int(pointers[0]), 4)
            links += [(synset, (pointers[at + 2], pointers[at + 1])) for at in places if pointers[at] in ("@", "@i")]
        irregular += [f"{part} {line}" for line in (source / f"{name}.exc").read_text().splitlines()]

    lemmas, synset_of, numbers, counts = zip(*members, strict=True)
    np.savez_compressed(
        DATA / "wordnet.npz",
        lemmas=lines(list(lemmas)),
        synset_sizes=np.bincount(synset_of).astype(np.uint8),
        sense_numbers=np.array(numbers, np.uint8),
        sense_counts=np.array(counts, np.uint16),
        parts_of_speech=np.array([ord(part) for part, _ in synsets], np.uint8),
        topics=np.array(topics, np.uint8),
        hypernym_counts=np.bincount([child for child, _ in links], minlength=len(synsets)).astype(np.uint8),
        hypernyms=np.array([synsets[parent] for _, parent in links], np.int32),
        irregular=lines(irregular),
    )
    header = [line for line in (source / "data.noun").read_text().splitlines() if line.startswith(" ")]
    (DATA / "WORDNET-LICENSE").write_text("".join(line.strip().partition(" ")[2] + "\n" for line in header))


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
