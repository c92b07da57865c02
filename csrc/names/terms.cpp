#include "names/terms.h"

#include <numeric>

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr size_t kPlacesPerSymbol = 6, kShortestStem = 2, kLongestParticle = 4;
constexpr uint32_t kMostTokens = 64;

// Whether it is all precomposed Hangul syllables or other letters that are their own symbols.
bool append_plain(const Languages& languages, std::string_view text, std::u32string& symbols) {
  const size_t size = symbols.size();
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_char(text, at);
    if (c < 0x3400 || char_class(c) != CharClass::kLetter || languages.fold(c) != c) {
      symbols.resize(size);
      return false;
    }
    symbols.push_back(c);
  }
  return true;
}

}  // namespace

TermTable::TermTable(size_t symbols) : ids_(symbols / 8) {
  while ((size_t{1} << (64 - shift_)) < symbols * kPlacesPerSymbol) --shift_;
  filter_.resize((size_t{1} << (64 - shift_)) / 32);
}

uint32_t TermTable::add(std::u32string_view symbols) {
  uint64_t hash = 0;
  for (const char32_t symbol : symbols) mark(hash = extend_hash(hash, symbol), kStart);
  mark(hash, kWhole);
  return ids_.at(hash, static_cast<uint32_t>(ids_.size()));
}

// Extends `hash` by the symbols and calls visit(term, symbols read) for each term. False if no term can go on.
template <typename Visit>
bool TermFinder::walk(uint64_t& hash, std::u32string_view symbols, Visit&& visit) const {
  for (size_t at = 0; at < symbols.size(); ++at) {
    if (!terms_.may_start(hash = extend_hash(hash, symbols[at]))) return false;
    if (const uint32_t term = terms_.find(hash); term != kNone) visit(term, at + 1);
  }
  return !symbols.empty();
}

TermFinder::TermFinder(const Languages& languages, const TermTable& terms, const Shard& shard)
    : terms_(terms), shard_(shard), starts_(terms.size()) {
  Spelling spelling;
  for (size_t index = 0; index < languages.size(); ++index) {
    const Language& language = languages[index];
    for (uint32_t id = 0; language.syllabic && id < language.suffixes.size(); ++id) {
      particles_.at(hash_symbols(decode(language.suffixes[id]))) = static_cast<uint8_t>(id % 255 + 1);
    }
  }
  forms_.reserve(shard.forms.size());
  for (uint32_t form = 0; form < shard.forms.size(); ++form) {
    if (!append_plain(languages, shard.forms[form], symbols_)) {
      spelling.clear();
      spelling.append(languages, shard.forms[form]);
      symbols_ += spelling.symbols;
    }
    ends_.push_back(static_cast<uint32_t>(symbols_.size()));
    forms_.push_back(read_form(symbols_of(form)));
  }
}

uint8_t TermFinder::particle_of(std::u32string_view rest) const {
  const uint8_t* particle = rest.size() <= kLongestParticle ? particles_.find(hash_symbols(rest)) : nullptr;
  return particle ? *particle : 0;
}

TermFinder::FormTerms TermFinder::read_form(std::u32string_view symbols) const {
  FormTerms form;
  form.goes_on = walk(form.hash, symbols, [&](uint32_t term, size_t read) {
    if (read == symbols.size()) {
      form.whole = term;
    } else if (form.stem == kNone && read >= kShortestStem && (form.particle = particle_of(symbols.substr(read)))) {
      form.stem = term;
    }
  });
  return form;
}

const std::vector<Hit>& TermFinder::find(const Document& document) {
  hits_.clear();
  for (uint32_t at = document.begin; at < document.end; ++at) {
    poll_interrupt(at);
    FormTerms& form = forms_[shard_.tokens[at].form()];
    ++form.uses;
    if (form.whole != kNone) hits_.push_back({form.whole, at, 1, 0});
    if (form.stem != kNone) hits_.push_back({form.stem, at, 1, form.particle});
    if (form.goes_on) follow(at, form.hash);
  }
  return hits_;
}

void TermFinder::follow(uint32_t start, uint64_t hash) {
  for (uint32_t at = start + 1; shard_.tokens[at].gap() <= Gap::kClose && at - start < kMostTokens; ++at) {
    const std::u32string_view symbols = symbols_of(shard_.tokens[at].form());
    const bool goes_on = walk(hash, symbols, [&](uint32_t term, size_t read) {
      const uint8_t particle = read < symbols.size() ? particle_of(symbols.substr(read)) : 0;
      if (read == symbols.size() || particle) {
        hits_.push_back({term, start, static_cast<uint8_t>(at + 1 - start), particle});
      } else {
        ++starts_[term];
      }
    });
    if (!goes_on) return;
  }
}

std::vector<uint32_t> TermFinder::count_starts() {
  for (uint32_t id = 0; id < forms_.size(); ++id) {
    const FormTerms& form = forms_[id];
    uint64_t hash = 0;
    walk(hash, symbols_of(id), [&](uint32_t term, size_t) {
      if (term != form.whole && term != form.stem) starts_[term] += form.uses;
    });
  }
  return std::move(starts_);
}

std::vector<uint32_t> TermFinder::count_insides() const {
  std::vector<uint32_t> insides(terms_.size());
  for (uint32_t id = 0; id < forms_.size(); ++id) {
    const std::u32string_view symbols = symbols_of(id);
    for (size_t from = 1; from + 1 < symbols.size(); ++from) {
      uint64_t hash = 0;
      walk(hash, symbols.substr(from), [&](uint32_t term, size_t) { insides[term] += forms_[id].uses; });
    }
  }
  return insides;
}

void HitIndex::read(Span<Hit> hits) {
  for (const uint32_t term : terms_) group_of_[term] = kNone;
  terms_.clear();
  // Shifted by one, so that filling the groups leaves each group's end where of() reads it.
  ends_.assign(2, 0);
  for (const Hit& hit : hits) {
    uint32_t& group = group_of_[hit.term];
    if (group == kNone) {
      group = static_cast<uint32_t>(terms_.size());
      terms_.push_back(hit.term);
      ends_.push_back(0);
    }
    ++ends_[group + 2];
  }
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  grouped_.resize(hits.size());
  for (const Hit& hit : hits) grouped_[ends_[group_of_[hit.term] + 1]++] = hit;
}

}  // namespace acrofast
