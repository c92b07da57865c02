"""What every source of candidates shares: the acronyms' trie, their priors and their division into parts."""

from acrofast import weights
from acrofast._engine import building as engine
from acrofast.building.job import Job
from acrofast.building.shared import shared
from acrofast.building.vocabulary import lexicon
from acrofast.languages import Language
from acrofast.toolkit import toolkit


@shared
def proposer(job: Job) -> engine.Proposer:
    settings = job.settings
    priors = [_prior(language) for language in settings.languages]
    formation = toolkit(settings.languages).formation
    return engine.Proposer(lexicon(job), formation, priors, settings.seed, job.min_phrase_count, settings.breadth)


def _prior(language: Language) -> tuple[list[float], float]:
    """A syllabic language's candidates come ranked."""
    if language.unit == "syllable":
        return [0.0] * len(engine.CUES), 0.0
    model = weights.load(f"ranker-{language.weights}")
    return model["prior.weights"].tolist(), float(model["prior.floor"])
