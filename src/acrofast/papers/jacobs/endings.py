"""Section 5.2: the prepositions and quantifiers that no expansion ends in."""

from acrofast.languages.language import Language, words

_BY_LANGUAGE = {
    "en": words(
        """about above across after against along among around as at before behind below beneath beside between beyond
        by despite during except for from in inside into near of on onto outside over per since through throughout to
        toward under unless unlike until upon versus via with within without
        all another any both each either enough every few fewer less many more most much neither no several some"""
    ),
    "he": words(
        """של את על אל עם מן בין לפי כמו אצל עד בלי מבלי ללא לפני אחרי לאחר תחת מול נגד כנגד בעד ליד לגבי כלפי בגלל למען
        עבור בעבור בשביל לקראת בתוך מתוך לתוך מעל מאת מאז לבין מבין בפני מפני לידי בידי מידי אודות בגין עקב למרות לעומת
        באמצעות ב ל מ כ ושל ואת ועל ואל ועם ומן ובין ולפי ובלי וללא שעל שבין שלפי שלפני שלאחר
        כל כמה הרבה מעט רוב מרבית מספיק שאר יתר מקצת איזה איזשהו איזושהי וכל בכל לכל מכל שכל ככל בכמה לכמה וכמה"""
    ),
}


def barred_endings(language: Language) -> tuple[str, ...]:
    """A language of the user's own has only its function words to go by."""
    return _BY_LANGUAGE.get(language.code, language.linking_words + language.function_words)
