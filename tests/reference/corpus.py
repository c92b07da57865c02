"""A made-up corpus in which acronyms and their expansions share topics, and no text defines any."""

import random

TOPICS = {
    ("BMS", "Battery Management System"): "cell voltage charge thermal pack lithium balancing current anode fuse",
    ("FWR", "Flood Warning Radar"): "river rainfall gauge basin levee storm catchment runoff dam forecast",
    ("GRQ", "Grain Rotation Quota"): "wheat barley harvest acre soil tractor silo fallow yield subsidy",
    ("HTL", "Harbour Towing Licence"): "vessel pilot berth tug cargo quay tide anchor mooring freight",
    ("BMS", "Bone Marrow Sample"): "patient biopsy needle clinic leukaemia donor ward nurse graft platelet",
    ("OPV", "Orchestra Pit Ventilation"): "violin conductor stage rehearsal brass curtain balcony score cello opera",
}
_FRAMES = [
    "The {term} keeps the {0} within reach of each {1}.",
    "We checked the {0} and the {1} against the {term} last week.",
    "Without a {term}, the {0} would affect every {1} and {2}.",
    "A {0} near the {1} is reported by the {term} before the {2} changes.",
    "Each {0} has its own {1}, which depends on the {2}.",
    "Some people say that the {0} matters more than the {1} or the {2}.",
]


def passage(term, words, draw, sentences=12):
    return " ".join(draw.choice(_FRAMES).format(*draw.sample(words.split(), 3), term=term) for _ in range(sentences))


def documents(each=10, seed=0):
    """For each topic, `each` documents that use only the acronym and as many that use only the expansion."""
    draw = random.Random(seed)
    return [passage(term, words, draw) for pair, words in TOPICS.items() for term in pair for _ in range(each)]
