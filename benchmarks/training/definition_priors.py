"""What the definition reader believes before training, in log-odds.

The labelled abstracts have few glossaries, no contracts and no Hebrew or Korean. Training is therefore pulled towards
these values, not towards zero, and a feature that the data never shows keeps its value.
"""

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.definitions import FEATURES

_CAPITALS = """
InRound -1.5  InSquare -2.5  BeforeBracket -3  Glossary -4  Column -4.5  Heading -5  CommaList -6  Reversed -6
Apposition -7  StandsFor 0  Named 0  Aliased -3  Announced 2  Quoted 0.5  Attached -1.5  LaterItem -1  MoreItems -0.3
FirstWordOnly -2  BeforeNumber -2.5  AfterAside -2  MidLine -1.5  Bracketed 3.5  Linked 2.5  AffixRemoved -0.5
WordBetween -2.5  Tag -3  OneLetter -2  TwoLetters 0  NoCapital -3  LongNoCapital -2.5  OneCapital -0.7  LikeName -2
HasSpace -1.5  HasPlainWord -2  StartsWithDigit -0.5  ManyDigits -1.5  Roman -1.5  Dotted 0.5  HasBracket -0.5
FunctionWord -0.5  VeryLong -3  Signed -0.5  WordLike -0.5  Initial 1.6  PartInitial 1.5  FunctionInitial 0.3
Spelled 1.5  Hump 1  Adjacent 0.4  InnerConsonant 0.2  InnerVowel -0.3  InnerLower -0.2  WordFinal -0.3  Orphan -2.5
FirstInner -2  DroppedLetter -4.5  DroppedFirst -6  DroppedLast -4  DroppedDigit -2  DroppedNumber -6
DroppedSuffix -0.5  Rotated -3.5  Shuffled -5  SkippedLinking -0.4  SkippedFunction -3  SkippedSymbol -0.4
SkippedPart -0.7  SkippedWord -1.8  TailWord -1.8  TailFunction -2.5  TailPart -0.5  LeadWord -4  LeadPart -1.5
LeadSymbol 0  LeadEnclosed -1  Exact 1  ExactLong 0.5  AllInitials 0.5  NoSkips 1  OneWord 1.5  OneWordPrefix 0.5
TitleCase 1  MixedCase -0.5  CapitalsAgree 1  CapitalUnused -0.3  AllCapitals -1.5  Identifier -2.5  HoldsAcronym -8
Contiguous -0.5  BarelyLonger -3  CrossesComma -3  CrossesList -0.3  CrossesLine -2  CrossesColumn -0.7
CrossesQuote -2  CrossesAside -2  CrossesDot -1  Formula -7  Enclosed 1.5  Unfinished -3  OneTaken -0.5  PlainMisfit -3
NameMisfit -1.5  BriefMisfit -1  StartsInList -3  PieceMisfit -1.5  CapitalMisfit -0.5  RotatedMisfit -2.5  Length 1.5
PlainRecurs 2.5  LoneWord -3.5  InSequence -5  StartsAtStop 0.5  StartsAfterFunction 0.7  StartsAfterComma 0.3
StartsInWord -2.5  StartsAfterSlash -1  StartsCapitals 0.7  StartsInCapitals -0.7  StartsWithFunction -4.5
AfterSameInitial -1.2  EndsWithFunction -2  EndsAtStop 1  EndsAtComma 0  EndsAtGap 0.5  EndsCapitals -1.5
EndsBeforeFunction -3  EndsInPhrase -4.5  EndsInCapitals -3.5  FirstScore 1  Unaligned -0.5  AlignerCost -0.4
AlignerLetters 0.8  AlignerRegret -0.4  Recurs 1
"""

# Changes for the other languages.
_MARKED = """
InRound 0.5  BeforeBracket -1.5  Glossary -3  AfterAside -1  AffixRemoved -2  BareCue -5  TwoLetters -0.5  Clipped -3
Numeral -2  Initial 1.6  AfterPrefix 1.3  Adjacent 0.5  InnerConsonant -0.8  InnerVowel -0.8  WordFinal -0.8
Orphan -4  FirstInner -4  DroppedLetter -7  DroppedFirst -9  DroppedLast -7  DroppedSuffix -0.2  SkippedFunction -0.7
SkippedWord -2  TailWord -2.5  OneWord -2.5  OneWordPrefix 0  Contiguous -1.5  CrossesQuote -1  Enclosed 1
BriefMisfit -1.5  PieceMisfit 0  CapitalMisfit 0  Length 0  StartsInWord -1
"""
_SYLLABIC = """
InRound -2.8  InSquare -5  BeforeBracket -6  Glossary -5  Reversed -7  StandsFor 0  Named -0.5  Announced 4
LaterItem -0.5  AfterAside -0.3  AffixRemoved 0  BareCue -1  TwoLetters -1  HasSpace -0.5  VeryLong -1  Initial 1.2
PartInitial 1  FunctionInitial -1  Hump 0.8  Adjacent 0.3  InnerConsonant 0.8  WordFinal 0.8  Orphan 0.2
FirstInner -0.7  DroppedLetter -6  DroppedFirst -7  DroppedLast -6  DroppedDigit -5  SkippedFunction -0.1
SkippedSymbol -0.3  SkippedPart -0.1  SkippedWord -0.4  TailWord -0.7  TailFunction -1  TailPart -0.3  LeadWord -2
LeadPart -0.3  LeadEnclosed -0.1  Exact 0  ExactLong 0  AllInitials 2.5  NoSkips 0.5  OneWord 0.5  OneWordPrefix 0
Contiguous -1.5  BarelyLonger -1  SameEnding 0.3  CrossesList -2  CrossesLine -3  CrossesQuote -3  Enclosed 4.5
EndingOnly -9  BriefMisfit -2.5  PieceMisfit 0  CapitalMisfit 0  Length 0  StartsAfterFunction 0.3  StartsInWord -2
AfterSameInitial 0  Reviewed 1  FirstScore 0.8  Unaligned -2  AlignerCost -1.2  AlignerLetters 1  AlignerRegret 1
Recurs 1.5
"""

# Added at loose sites, where only a clean match is believed.
_LOOSE = """
OneLetter -4  NoCapital -1  LikeName -1  Adjacent -0.2  InnerConsonant -0.5  InnerVowel -0.8  InnerLower -0.5
WordFinal -0.5  Orphan -2  FirstInner -2  DroppedLetter -3  DroppedFirst -3  DroppedLast -3  DroppedDigit -1.5
Shuffled -1  SkippedFunction -1.5  SkippedWord -1  TailWord -0.7  AllCapitals -2.5  Identifier -2  CrossesComma -1
CrossesLine -1  CrossesColumn -4  CrossesAside -3  CrossesDot -1.5
CrossesBracket -6  Contiguous -1
"""


# These guard against text that the abstracts have too little of, so training moves them less.
FIRM = (
    "PlainMisfit",
    "LoneWord",
    "InSequence",
    "BeforeNumber",
    "StartsInList",
    "LongNoCapital",
    "AfterSameInitial",
    "Enclosed",
    "AlignerCost",
    "TitleCase",
    "Reviewed",
    "WordLike",
)


def _row(*layers: str) -> NDArray[np.float64]:
    row = np.zeros(len(FEATURES))
    for layer in layers:
        fields = layer.split()
        for name, value in zip(fields[::2], fields[1::2], strict=True):
            row[FEATURES.index(name)] = float(value)
    return row


def priors() -> dict[str, NDArray[np.float64]]:
    """For each language, the weights of ordinary sites and those of loose ones."""
    plain = {"en": _row(_CAPITALS), "he": _row(_CAPITALS, _MARKED), "ko": _row(_CAPITALS, _SYLLABIC)}
    return {name: np.stack([row, row + _row(_LOOSE)]) for name, row in plain.items()}
