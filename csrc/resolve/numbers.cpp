// Whether a mention is a number in letters, and which.
#include "resolve/resolver.h"
#include "text/numerals.h"

namespace acrofast {

constexpr int kLastDayOfMonth = 30;

// Both give the empty form past the end of the sentence.
const ReadForm& ResolverSession::form_before(uint32_t token) const {
  return forms_.form(document_.tokens[token].gap < Gap::kSentence ? document_.forms[token - 1] : 0);
}

const ReadForm& ResolverSession::form_after(uint32_t token) const {
  const bool is_near = token + 1 < document_.tokens.size() && document_.tokens[token + 1].gap < Gap::kSentence;
  return forms_.form(is_near ? document_.forms[token + 1] : 0);
}

// Log-odds that were set by hand: no training data says which mentions are numbers.
float ResolverSession::number_probability(uint32_t token, const Reading& reading) const {
  const std::string_view key = forms_.keys()[reading.key];
  const Language& language = *resolver_.languages().of(key);
  const bool is_a_year = is_year(language, reading.value);
  float log_odds = is_a_year                          ? 5
                   : reading.value <= kLastDayOfMonth ? 1.5f
                   : reading.value < 100              ? (is_clipped(language, key) ? -0.2f : 0.3f)
                                                      : -0.7f;
  if (reading.acronym != kNone) {
    const AcronymRow& acronym = table_.acronym(reading.acronym);
    float support = 0;
    for (uint32_t id = table_.first_sense(reading.acronym); id < table_.first_sense(reading.acronym) + acronym.senses;
         ++id) {
      const SenseRow& sense = table_.sense(id);
      if (sense.is_preferred) return 0;
      support = std::max(support, sense.score * (acronym.mentions > 0 && !sense.has_model ? 0.7f : 1));
    }
    log_odds += 8 * std::min(acronym.numeral_share, 0.5f) - 3 * support - (acronym.mentions > 20 ? 0.8f : 0);
  }
  const ReadForm &before = form_before(token), &after = form_after(token);
  log_odds += 4.0f * (before.comes_before_numerals || after.comes_after_numerals) +
              0.7f * (before.is_numeral || after.is_numeral);
  // What digits follow is their label: ע"א 123/45, ת"ז 123.
  if (!is_a_year && after.shape == Shape::kNumber && document_.tokens[token + 1].gap == Gap::kSpace) log_odds -= 2;
  return sigmoid(log_odds);
}

// תרי"ג is a year, but תרי"ג מצוות and סימן תרי"ג count to 613.
int ResolverSession::number_value(const Found& found) const {
  const uint32_t token = found.tokens.first;
  const bool is_count = (form_before(token).comes_before_counts && document_.tokens[token].gap != Gap::kComma) ||
                        (form_after(token).comes_after_counts && document_.tokens[token + 1].gap <= Gap::kLine);
  const std::string_view key = forms_.keys()[found.reading.key];
  const int count = is_count ? value_below_thousand(*resolver_.languages().of(key), key) : 0;
  return count ? count : found.reading.value;
}

uint32_t ResolverSession::answer_as_number(const Found& found, uint32_t as_acronym) {
  const float number = number_probability(found.tokens.first, found.reading);
  Answer answer = result_.answers[as_acronym];
  for (Choice& choice : answer.choices) choice.score *= 1 - number;
  answer.choices.push_back({kNone, std::to_string(number_value(found)), number, Source::kNumber});
  answer.sort();
  result_.answers.push_back(std::move(answer));
  return static_cast<uint32_t>(result_.answers.size() - 1);
}

}  // namespace acrofast
