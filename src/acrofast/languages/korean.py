"""Korean."""

from acrofast.languages.language import Language, words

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
)
