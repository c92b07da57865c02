#include "corpus/affixes.h"

#include <algorithm>
#include <cmath>

#include "text/acronyms.h"

namespace acrofast {
namespace {

// What the corpus holds of one possible core.
struct Family {
  double total = 0;        // bare, and with any affix
  double unstackable = 0;  // with an affix that could not follow one that the core itself seems to have
  uint32_t variety = 0;    // how many such affixes
};

const StringTable& affixes_of(const Language& language) {
  return language.syllabic ? language.suffixes : language.prefixes;
}

// Whether `outer` and one of the affixes that `core` seems to have make one legal affix together.
bool stacks(const Language& language, uint32_t outer, std::string_view core) {
  const StringTable& affixes = affixes_of(language);
  bool legal = false;
  for_each_affix(language, core, [&](uint32_t inner, std::string_view) {
    const std::string a(affixes[outer]), b(affixes[inner]);
    legal |= affixes.contains(language.syllabic ? b + a : a + b);
  });
  return legal;
}

// How many times commoner than the rest of its family a form can be and still pass as one of them.
// A long core seldom exists by chance, so the longer it is the more is allowed.
double tolerance(const Language& language, std::string_view core, std::string_view affix) {
  const double letters = static_cast<double>(count_alphanumerics(core)) * (language.syllabic ? 1.5 : 1);
  const double by_core = letters <= 1 ? 0.15 : letters <= 2 ? 0.5 : letters <= 3 ? 5 : 60;
  return by_core / std::pow(3.0, static_cast<double>(count_chars(affix)) - 1);
}

}  // namespace

std::vector<AffixReading> read_affixes(const Languages& languages, StringTable& words, std::vector<uint64_t>& counts,
                                       bool particles) {
  StringTable cores;
  std::vector<Family> families;
  const auto family = [&](std::string_view core) -> Family& {
    const uint32_t id = cores.add(core);
    if (id == families.size()) families.emplace_back();
    return families[id];
  };
  const auto language_of = [&](std::string_view word) {
    const Language* language = languages.of(word);
    return language && (language->syllabic ? particles : language->prefixes.size() > 0) ? language : nullptr;
  };

  const uint32_t attested = words.size();
  for (uint32_t id = 0; id < attested; ++id) {
    const Language* language = language_of(words[id]);
    if (!language) continue;
    const auto count = static_cast<double>(counts[id]);
    family(words[id]).total += count;
    for_each_affix(*language, words[id], [&](uint32_t affix, std::string_view core) {
      Family& relatives = family(core);
      relatives.total += count;
      if (!stacks(*language, affix, core)) relatives.unstackable += count, ++relatives.variety;
    });
  }

  const auto standalone = [&](const Language& language, std::string_view word) {
    const Family& own = families[cores.find(word)];
    // Affixes of its own that cannot be stacked on the seeming one show that the seeming one is part of the word.
    const double own_share = own.unstackable / std::max(own.total, 1.0);
    const double proof =
        1 + std::pow(own_share * 40, 2) * std::min(own.variety, 3u) * own.unstackable / (own.unstackable + 2);
    double explained = 0;
    for_each_affix(language, word, [&](uint32_t affix, std::string_view core) {
      const uint32_t relatives = cores.find(core);
      if (relatives == kNone) return;
      const double others = std::max(0.0, families[relatives].total - (own.total - own.unstackable));
      explained = std::max(explained, others * tolerance(language, core, affixes_of(language)[affix]));
    });
    const double alone = own.total * proof * (own_share > 0.15 && own.variety >= 2 ? 50 : 1);
    return static_cast<float>((alone * alone + 1e-9) / (alone * alone + explained * explained + 1e-9));
  };

  std::vector<AffixReading> readings;
  for (uint32_t id = 0; id < words.size(); ++id) {
    AffixReading reading{id, kNone, kNone, 1};
    const std::string word(words[id]);
    if (const Language* language = id < attested ? language_of(word) : nullptr) {
      reading.standalone = language->function_words.contains(word) ? 1 : standalone(*language, word);
      for_each_affix(*language, word, [&](uint32_t affix, std::string_view core) {
        if (reading.near_core == kNone) reading.near_core = words.find(core);
        if (reading.standalone >= 0.5f || reading.affix != kNone || standalone(*language, core) < 0.5f) return;
        reading.core = words.add(core);
        reading.affix = affix;
      });
    }
    readings.push_back(reading);
  }
  counts.resize(words.size());
  return readings;
}

}  // namespace acrofast
