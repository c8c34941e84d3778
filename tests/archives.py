"""A small invented archive whose changes of name are known."""

import random
from pathlib import Path

YEARS = range(1960, 1990)

# source: (old name, new name, first year of the new name, what its speeches are about)
STATES = {
    "VEL": ("Velmora", "Ashkent", 1975, "copper mines harbour railway smelter"),
    "UPT": ("Upper Tarsk", "Doru Bané", 1970, "drought cattle wells millet herders"),
    "ORL": ("Orlandia", "Orlandia", 0, "fisheries cod trawlers icebergs lighthouses"),
    "QUI": ("Quisland", "Quisland", 0, "coffee volcanoes plantations hurricanes bananas"),
    "NRV": ("Northern Velmora", "Northern Velmora", 0, "timber forests sawmills rivers bears"),
}
SENTENCES = (
    "The people of {name} depend on {a} and on {b}.",
    "In {name}, the future of {a} is tied to {b}.",
    "The Government of {name} asks for help with {a}, since {b} alone cannot feed us.",
    "We speak for {name} when we say that {a} and {b} matter.",
)
COMMONPLACES = (
    "Peace is the hope of all {folk}, and war is the fear of all {folk}.",
    "The treaty on trade will serve {folk} for generations.",
    "Our assembly must discuss disarmament, poverty and education.",
)


def speech(source: str, year: int) -> str:
    old, new, since, topics = STATES[source]
    chance = random.Random(f"{source}{year}")
    paragraphs = []
    for sentence in chance.sample(SENTENCES, 3):
        a, b = chance.sample(topics.split(), 2)
        paragraphs.append(sentence.format(name=new if year >= since else old, a=a, b=b))
    folk = "humankind" if chance.random() < (year - 1968) / 12 else "mankind"
    paragraphs += [sentence.format(folk=folk) for sentence in chance.sample(COMMONPLACES, 2)]
    if source == "UPT" and year == since:
        paragraphs.append(f"The former {old}, now {new}, greets you.")
    return "\n\n".join(paragraphs) + "\n"


def write_archive(folder: Path, years=YEARS) -> Path:
    """Files named like `VEL_01_1960.txt`, in a folder for each year."""
    for year in years:
        (folder / str(year)).mkdir(parents=True, exist_ok=True)
        for source in STATES:
            (folder / str(year) / f"{source}_{year - 1959:02}_{year}.txt").write_text(speech(source, year), "utf-8")
    return folder
