"""Writes Hebrew numerals digit by digit, from tables. The engine reads them by another route."""

UNITS = ["", *"אבגדהוזחט"]
TENS = ["", *"יכלמנסעפצ"]
HUNDREDS = ["", "ק", "ר", "ש", "ת", "תק", "תר", "תש", "תת", "תתק"]
FINALS = str.maketrans("כמנפצ", "ךםןףץ")


def letters(value):
    hundreds, rest = divmod(value, 100)
    return HUNDREDS[hundreds] + {15: "טו", 16: "טז"}.get(rest, TENS[rest // 10] + UNITS[rest % 10])


def marked(text, *, final=False):
    if len(text) == 1:
        return text + "'"
    return f'{text[:-1]}"{text[-1].translate(FINALS) if final else text[-1]}'


def numeral(value, *, final=False):
    """Thousands are set off by a geresh, so a multiple of 1000 has no spelling of its own."""
    thousands, rest = divmod(value, 1000)
    return (UNITS[thousands] + "'" if thousands else "") + marked(letters(rest), final=final)
