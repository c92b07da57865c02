"""What is written into a text."""

import pytest

import acrofast


@pytest.fixture(scope="module")
def glossary():
    others = {'מל"ג': "המועצה להשכלה גבוהה", 'הס"ע': "הסתדרות עובדים", 'ח"כ': "חבר כנסת"}
    others |= {"한전": "한국전력공사", "국교": "국민학교 교실", "중소위": "중소기업위원단"}
    pairs = {"CPU": "central processing unit", "CA": "certification authority", "PK": "public key", "MB": "mail box"}
    pairs |= {"POA": "power of attorney", "OS": "operating system", "DOSA": "denial of service attack"}
    pairs |= {"U.S.": "United States", "MRI": "magnetic resonance image", "AI": "인공지능"}
    pairs |= {
        "HTTP/1.1": "Hypertext Transfer Protocol",
        "1X": "one times",
        "EB": "8-bit byte",
        "지침": "자료 활용 지침",
    }
    pairs |= {'שב"כ': "שירות הביטחון הכללי", 'מע"מ': "מס ערך מוסף"}
    return acrofast.build(gold=pairs | others | {"ODD": "odd [dusty] door", 'צה"ל': "צבא ההגנה לישראל"})


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("CPUs and a CPU", {}, "CPUs [=central processing unit] and a CPU"),
        ("CPU, CPU", {"every": True}, "CPU [=central processing unit], CPU [=central processing unit]"),
        ("QZX and ODD", {}, "QZX and ODD [=odd (dusty) door]"),
        ("CPU first; a critical patch update (CPU).", {}, "CPU first; a critical patch update (CPU)."),
        (
            "CPUs, CAs, PKs, MBs",
            {"replace": True},
            "central processing units, certification authorities, public keys, mail boxes",
        ),
        ("the CA's key", {"replace": True}, "the certification authority's key"),
        (
            "POAs, OSes, DOSAs",
            {"replace": True},
            "powers of attorney, operating systems, DOSAs [=denial of service attack]",
        ),
        (
            "An MRI, an MRI. A OS, a U.S. law, plan A OS",
            {"replace": True},
            "A magnetic resonance image, a magnetic resonance image. An operating system, a United States law,"
            " plan A operating system",
        ),
        (
            "In the U.S. She left the U.S. Army and the U.S.",
            {"replace": True},
            "In the United States. She left the United States Army and the United States.",
        ),
        ("AI는 AI가 AI로 AI로봇", {"replace": True}, "인공지능은 인공지능이 인공지능으로 인공지능로봇"),
        ("(an MRI), an EB", {"replace": True}, "(a magnetic resonance image), an 8-bit byte"),
        ("Use HTTP/1.1", {"replace": True}, "Use HTTP/1.1 [=Hypertext Transfer Protocol]"),
        ('והשב"כ על המע"מ', {"replace": True}, 'ושירות הביטחון הכללי על המע"מ [=מס ערך מוסף]'),
        ("자료 활용 지침 개요", {"replace": True}, "자료 활용 지침 개요"),
        ("`CPU` and a CPU", {}, "`CPU` and a CPU [=central processing unit]"),
        ('שירת בצה"ל', {"replace": True}, "שירת בצבא ההגנה לישראל"),
        ('במל"ג, והמל"ג, שמל"ג', {"replace": True}, "במועצה להשכלה גבוהה, והמועצה להשכלה גבוהה, שהמועצה להשכלה גבוהה"),
        ('בהס"ע', {"replace": True}, "בהסתדרות עובדים"),
        ('ח"כ אחד ושני ח"כים', {"replace": True}, 'חבר כנסת אחד ושני ח"כים [=חבר כנסת]'),
        (
            "한전은 한전이 한전으로는 한전에",
            {"replace": True},
            "한국전력공사는 한국전력공사가 한국전력공사로는 한국전력공사에",
        ),
        (
            "중소위를 중소위가 중소위로 중소위였다",
            {"replace": True},
            "중소기업위원단을 중소기업위원단이 중소기업위원단으로 중소기업위원단이었다",
        ),
        ("국교로 국교와의", {"replace": True}, "국민학교 교실로 국민학교 교실과의"),
        ("The price index (PI). PI rose.", {"replace": True}, "The price index (PI). price index rose."),
        ("CPI (consumer price index) CPI", {"every": True}, "CPI (consumer price index) CPI [=consumer price index]"),
    ],
)
def test_annotate(glossary, text, options, expected):
    assert glossary.annotate(text, **options) == expected
    assert glossary.annotate(expected, **options) == expected


def test_a_marker_never_comes_back_as_a_definition(glossary):
    assert acrofast.extract(glossary.annotate("The CPU and the CA.")) == []


@pytest.mark.parametrize(
    "text",
    [
        "Call `CPU.count` or ``the `CPU` flag``.",
        "```sh\nexport CPU=1\n```",
        "> ```\n> run CPU\n> ```\n",
        '[the guide](CPU) and <a href="CPU/x"> and <CPU> and </CPU>',
        "docs/CPU.md img/CPU-flow.png /etc/CPU/config ~/CPU ../CPU C:\\CPU\\x www.example.com/CPU/v1",
        "java.lang.CPU CPU.parse(x) CPU.h $CPU ${CPU} CA$5 CA-10234",
        "a.example/CPU Sys::CPU CPU::load --with-CPU 802.1X [CPU][] [text][CPU]\n[CPU]: c.md",
        "Run:\n\n~~~\nCPU\n~~~\n- ```\n  CPU\n\n  ```\n<code class=x>a CPU b</code> ```CPU```",
        "פרק ז׳1 לחוק",
        '````md\n```\nCPU\n```\n````\n\n`````\nCPU\n`````\n"/etc/CPU"',
        "「보건의료데이터 활용 가이드라인」(이하 가이드라인)을 개정하였다. 「보건의료데이터 활용 가이드라인」 개요",
    ],
)
@pytest.mark.parametrize("options", [{}, {"every": True}, {"replace": True}])
def test_what_a_program_reads_stays(glossary, text, options):
    assert glossary.annotate(text, **options) == text


@pytest.mark.parametrize(
    "text",
    [
        "a CPU-bound job",
        "the GPU/CPU ratio",
        "(GPU)/CPU",
        "C++/CPU",
        '"GPU"/CPU',
        "Use the <code> tag for a CPU, as in <code>x</code>",
        "그래픽/CPU",
        "CPU/1.1 or later",
        "the CPU-2",
        "wait...CPU",
        "the CPU.",
        "**CPU**",
        "`x` CPU `y`",
        "`x' CPU `y'",
        "one ` tick\nCPU `",
        "```\nx\n```\nCPU\n```\ny\n```",
        "Title\n``````\nCPU\n\nOther\n``````",
        "```\nnever closed CPU",
        "API\n~~~\nCPU\n\nFAQ\n~~~\n",
        "```x``` CPU\n```\ny\n```",
    ],
)
def test_prose_is_not_taken_for_code(glossary, text):
    assert [mention.verbatim for mention in glossary.expand(text) if mention.acronym == "CPU"] == [False]


def test_a_language_of_ones_own_gets_no_english_grammar():
    german = acrofast.Language(code="de", script=("AZ", "az"), articles=("ein",), linking_words=("an",))
    dictionary = acrofast.build(gold={"BA": "Bundesagentur"}, language=german)
    assert dictionary.annotate("Brief an BA", replace=True) == "Brief an Bundesagentur"
