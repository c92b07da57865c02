#include "resolve/table.h"

#include "text/unicode.h"

namespace acrofast {
namespace {

void require(bool condition) {
  if (!condition) throw std::invalid_argument("its tables do not fit each other");
}

bool is_fraction(float value) { return value >= 0 && value <= 1.001f; }
bool is_count(float value) { return value >= 0 && value < 1e18f; }

}  // namespace

Table::Table(const TableArrays& arrays) : arrays_(arrays) {
  size_t strings = 0, bytes = 0, models = 0;
  const auto next_string = [&] {
    require(strings < arrays.string_sizes.size() && arrays.string_sizes[strings] <= arrays.strings.size() - bytes);
    const std::string_view text(arrays.strings.data() + bytes, arrays.string_sizes[strings++]);
    require(is_ascii(text) || encode(decode(text)) == text);
    bytes += text.size();
    return text;
  };

  const Span<uint8_t> weights = arrays.topics.weights;
  require(weights.size() >= kFirstWordContext && weights.size() <= kContextIds &&
          arrays.topics.vectors.size() == weights.size());
  for (size_t id = kFirstWordContext; id < weights.size(); ++id) require(words_.add(next_string(), weights[id]) == id);

  for (const AcronymRow& acronym : arrays.acronyms) {
    require(keys_.add(next_string()) == spellings_.size());
    require(is_count(acronym.mentions) && is_count(acronym.documents) && is_count(acronym.defining_documents));
    require(is_fraction(acronym.ordinary_share) && is_fraction(acronym.numeral_share) &&
            is_fraction(acronym.standalone));
    require(acronym.senses <= arrays.senses.size() - senses_.size());
    spellings_.push_back(next_string());
    first_senses_.push_back(static_cast<uint32_t>(senses_.size()));
    float& certainty = certainties_.emplace_back(0);
    for (const SenseRow& sense : arrays.senses.slice(senses_.size(), senses_.size() + acronym.senses)) {
      require(is_fraction(sense.score) && is_fraction(sense.share) && is_count(sense.definitions) &&
              is_count(sense.occurrences));
      require(sense.source < Source::kNumber && (!sense.has_model || models < arrays.models.size()));
      const std::string_view expansion = next_string();
      senses_.push_back({expansion, next_string(), sense.has_model ? &arrays.models[models++] : nullptr});
      certainty = std::max(certainty, sense.score);
    }
  }
  require(senses_.size() == arrays.senses.size());
}

}  // namespace acrofast
