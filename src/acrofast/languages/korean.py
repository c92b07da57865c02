"""Korean."""

import unicodedata

from acrofast.languages.language import Language, endings, words

KOREAN = Language(
    code="ko",
    script=("가힣", "\u1100\u11ff"),
    spotting="none",
    unit="syllable",
    weights="ko",
    suffixes=words(
        """은 는 이 가 을 를 의 에 와 과 도 만 로 으로 에서 에게 에는 에도 에서는 에서도 에서의 에게는 로는
        으로는 로도 으로도 로서 으로서 로써 으로써 로부터 으로부터 로의 으로의 부터 까지 보다 처럼 마다 조차 와의
        과의 와는 과는 와도 과도 만의 만을 이나 나 이며 이고 이다 이라 라고 이라고 라는 이라는 이란 인 이자
        이었다 였다 입니다 측 측은"""
    ),
    function_words=words(
        "및 등 또는 그 이 그리고 그러나 또한 위한 관한 대한 따른 위해 대해 따라 통해 있는 있다 하는 한 수 것"
    ),
    cues={
        "expansion precedes": tuple(f"의 {noun}" for noun in words("약자 약어 약칭 준말 줄임말")),
        "acronym follows": words("이하 약칭 약칭은 약칭으로 약칭하여 줄여 줄여서 약어로 약자로 준말로 준말인"),
        "filler": words("또는 혹은 흔히 보통 간단히 이를 영문 국문 영어 통칭"),
        "closing": tuple(
            f"{quoting}{space}{verb}"
            for quoting in words("이라 라 이라고 라고 으로 로")
            for space in ("", " ")
            for verb in words("한다 한다. 함 칭한다 칭함 약칭한다 약칭함 부른다")
        ),
        "particle": words(
            "이 가 의 와 과 로 으로 로도 으로도 라 이라 라고 이라고 라고도 이라고도 라는 이라는 이다 다 이며"
        ),
        "topic": words("은 는 을 를 란 이란"),
        # At the start of a word these lose their ㄹ: 연합 gives the 련 of 전경련.
        **{start: (inner,) for start, inner in ("연련", "노로", "여려", "양량", "유류", "이리")},
    },
)

# How a particle starts after a consonant, and after a vowel.
_ALTERNATIONS = endings("은>는 을>를 과>와 으로>로 이나>나 이라>라 이란>란 이었>였")
_FINALS, _FINAL_L = 28, 8


def join(acronym: str, prefix: str, expansion: str, suffix: str) -> str:
    """A particle agrees with the syllable before it: 한전은, 한국전력공사는."""
    if not "가" <= (last := unicodedata.normalize("NFC", expansion)[-1:]) <= "힣":
        return prefix + expansion + suffix
    final, particle = (ord(last) - ord("가")) % _FINALS, unicodedata.normalize("NFC", suffix)
    for closed, open in (("이", "가"),) if particle in ("이", "가") else _ALTERNATIONS:
        if written := next(filter(particle.startswith, (closed, open)), None):
            is_closed = final and not (final == _FINAL_L and open == "로")
            particle = (closed if is_closed else open) + particle.removeprefix(written)
            break
    return prefix + expansion + particle
