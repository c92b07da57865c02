#include "names/pairs.h"

#include <algorithm>

#include "align/abbreviator.h"

namespace acrofast {
namespace {

constexpr size_t kWordsOfMined = 6, kWordsOfListed = 40, kShapesOfListed = 40;
// The user says that a listed name has acronyms, so odder ones are worth a look than for one that was mined.
constexpr float kExtraCostOfListed = 7, kExtraCostOfMined = -1;
// So are they for a name with more promise than this.
constexpr float kPlainPromise = 1, kMostExtraPromise = 5, kWordsPerPromise = 2.5f;
constexpr size_t kShortestStem = 2;

struct NameRow {
  uint32_t pairs, documents;
  float promise;
  uint32_t is_listed;
};

class Pairer {
 public:
  Pairer(const Proposer& proposer, const Formation& formation, bool is_listed)
      : proposer_(proposer),
        languages_(formation.languages()),
        formation_(formation),
        is_listed_(is_listed),
        tokenizer_(languages_),
        matcher_(formation, proposer.trie()),
        abbreviator_(formation) {}

  Blob pair(const std::vector<MinedName>& names) {
    std::vector<NameRow> rows;
    StringList texts;
    for (const MinedName& name : names) {
      const size_t first = costs_.size();
      name_.clear();
      name_.append(languages_, name.text);
      taken_.clear();
      if (is_listed_) add_shapes(name.text);
      add_words(name.text, std::clamp(name.promise - kPlainPromise, 0.0f, kMostExtraPromise));
      if (costs_.size() == first) continue;
      rows.push_back({static_cast<uint32_t>(costs_.size() - first), name.documents, name.promise, is_listed_});
      texts.add(name.text);
    }
    Blob blob;
    blob.add(rows).add_strings(texts).add(costs_).add_strings(acronyms_);
    return blob;
  }

 private:
  bool add(std::u32string_view symbols, float cost) {
    const uint64_t hash = hash_symbols(symbols);
    if (std::count(taken_.begin(), taken_.end(), hash)) return false;
    taken_.push_back(hash);
    acronyms_.add(encode(symbols));
    costs_.push_back(cost);
    return true;
  }

  void add_shapes(std::string_view name) {
    abbreviator_.read(name);
    const std::vector<Abbreviator::Candidate>& shapes = abbreviator_.candidates();
    for (size_t rank = 0; rank < std::min(shapes.size(), kShapesOfListed); ++rank) {
      add(shapes[rank].selection.symbols, in_nats(shapes[rank].selection.cost));
    }
  }

  void add_words(std::string_view name, float extra_promise) {
    if (!split_phrase(tokenizer_, name, words_) || words_.empty()) return;
    float usual = 0;
    for (size_t index = 0; index < languages_.size(); ++index) {
      if (languages_[index].syllabic) usual = std::max(usual, formation_.usual_max_cost(index));
    }
    matcher_.match(words_, usual + (is_listed_ ? kExtraCostOfListed : kExtraCostOfMined + extra_promise), matches_);
    std::sort(matches_.begin(), matches_.end(), [](const Match& a, const Match& b) {
      return std::pair(a.cost, a.acronym) < std::pair(b.cost, b.acronym);
    });
    size_t room = is_listed_ ? kWordsOfListed : kWordsOfMined + static_cast<size_t>(kWordsPerPromise * extra_promise);
    for (auto match = matches_.begin(); match != matches_.end() && room > 0; ++match) {
      read_acronym(languages_, proposer_.lexicon().acronyms()[proposer_.spotted(match->acronym)].key, acronym_);
      // Any word of a phrase keeps it company, so only a user's word makes one of them its short form.
      const bool is_no_acronym =
          is_listed_ ? acronym_.symbols == name_.symbols : name_.symbols.find(acronym_.symbols) != std::u32string::npos;
      if (!is_no_acronym) room -= add(acronym_.symbols, match->cost);
    }
  }

  const Proposer& proposer_;
  const Languages& languages_;
  const Formation& formation_;
  bool is_listed_;
  Tokenizer tokenizer_;
  Matcher matcher_;
  Abbreviator abbreviator_;
  std::vector<PhraseWord> words_;
  std::vector<Match> matches_;
  Spelling name_, acronym_;
  std::vector<uint64_t> taken_;
  std::vector<float> costs_;
  StringList acronyms_;
};

// A syllable takes three bytes, and most starts are shared.
size_t expected_symbols(const std::vector<Bytes>& blobs) {
  size_t bytes = 0;
  for (const Bytes& blob : blobs) bytes += blob.size();
  return bytes / 10;
}

}  // namespace

Blob pair_names(const Proposer& proposer, const Formation& formation, const std::vector<MinedName>& names,
                bool is_listed) {
  return Pairer(proposer, formation, is_listed).pair(names);
}

NamePairs::NamePairs(const Lexicon& lexicon, const std::vector<Bytes>& blobs)
    : lexicon_(lexicon), terms_(expected_symbols(blobs)) {
  const auto documents_of = [&](std::string_view word) {
    return std::max<uint64_t>(1, lexicon.words()[lexicon.form(lexicon.find_form(word)).word].documents);
  };
  Spelling spelling;
  for (const Bytes& blob : blobs) {
    BlobReader reader(blob);
    const Span<NameRow> rows = reader.next<NameRow>();
    const StringsView texts = reader.next_strings();
    const Span<float> costs = reader.next<float>();
    const StringsView acronyms = reader.next_strings();
    for (size_t index = 0, pair = 0; index < rows.size(); ++index) {
      const NameRow& row = rows[index];
      const auto name = name_texts_.add(texts[index]), first = static_cast<uint32_t>(pairs_.size());
      spelling.clear();
      spelling.append(lexicon.languages(), texts[index]);
      const uint32_t term =
          add_term(spelling.symbols, row.is_listed ? documents_of(encode(spelling.symbols)) : row.documents);
      names_.push_back({term, first, first + row.pairs, row.promise, row.is_listed != 0});
      next_names_.push_back(std::exchange(first_names_[term], name));
      has_listed_ |= row.is_listed != 0;
      for (const size_t last = pair + row.pairs; pair < last; ++pair) {
        const std::u32string symbols = decode(acronyms[pair]);
        const std::u32string_view stem(symbols.data(), symbols.size() - 1);
        pairs_.push_back({name, add_term(symbols, documents_of(acronyms[pair])),
                          row.is_listed && stem.size() >= kShortestStem ? add_term(stem, 0) : kNone, costs[pair]});
        acronym_texts_.add(acronyms[pair]);
      }
    }
  }
}

uint32_t NamePairs::add_term(std::u32string_view symbols, uint64_t documents) {
  const uint32_t term = terms_.add(symbols);
  if (term == documents_.size()) documents_.push_back(0), first_names_.push_back(kNone);
  documents_[term] = std::max(documents_[term], static_cast<uint32_t>(std::min<uint64_t>(documents, kNone)));
  return term;
}

std::vector<Blob> propose_ranked(const Proposer& proposer, const std::vector<std::string>& names,
                                 const std::vector<RankedPair>& pairs) {
  const Lexicon& lexicon = proposer.lexicon();
  Tokenizer tokenizer(lexicon.languages());
  std::vector<Candidate> candidates;
  for (const RankedPair& pair : pairs) {
    Candidate candidate{};
    candidate.acronym = lexicon.find_acronym(pair.acronym, false);
    if (candidate.acronym == kNone) continue;
    const std::string& name = names.at(pair.name);
    for (const Token& token : tokenizer.split(name)) {
      candidate.phrase = extend_phrase(candidate.phrase, lexicon.word_key_of(token.in(name)));
    }
    candidate.origin = Origin::kRanked;
    candidate.documents = pair.documents;
    candidate.prior = pair.log_odds;
    candidate.words[0] = pair.name;
    candidates.push_back(candidate);
  }
  return proposer.split_by_part(candidates);
}

}  // namespace acrofast
