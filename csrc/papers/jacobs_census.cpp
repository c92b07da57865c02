#include "papers/jacobs_census.h"

#include "corpus/linked_shard.h"
#include "papers/jacobs_terms.h"

namespace acrofast::jacobs {

Census::Census(const Lexicon& lexicon, const std::vector<std::string>& expansions, size_t groups)
    : lexicon_(lexicon), row_size_(1 + groups) {
  // By key, since a list may write a word in a case or with points that the corpus never does.
  StringTable words;
  for (uint32_t id = 0; id < lexicon.words().size(); ++id) words.add(lexicon.word_key(id));
  Tokenizer tokenizer(lexicon.languages());
  for (const std::string& expansion : expansions) {
    uint64_t ngram = 0;
    for (const Token& token : tokenizer.split(expansion)) {
      const uint32_t word = words.find(lexicon.word_key_of(token.in(expansion)));
      ngram = word == kNone ? 0 : extend_ngram(ngram, word);
      if (!ngram) break;
      ngram_counts_.at(ngram);
    }
    expansion_ngrams_.push_back(ngram);
  }
}

void Census::add(const Shard& shard, Span<uint32_t> groups) {
  count_acronyms(shard, groups);
  count_expansions(shard);
}

void Census::count_acronyms(const Shard& shard, Span<uint32_t> groups) {
  std::vector<uint32_t> acronym_of(shard.forms.size());
  for (size_t form = 0; form < acronym_of.size(); ++form) {
    const std::string type = acronym_type(lexicon_.languages(), shard.forms[form]);
    acronym_of[form] = type.empty() ? kNone : acronyms_.add(type);
  }
  acronym_counts_.resize(acronyms_.size() * row_size_);
  last_documents_.resize(acronyms_.size());
  for (size_t index = 0; index < shard.documents.size(); ++index) {
    ++documents_;
    for (uint32_t at = shard.documents[index].begin; at < shard.documents[index].end; ++at) {
      const uint32_t acronym = acronym_of[shard.tokens[at].form()];
      if (acronym == kNone) continue;
      uint64_t* row = &acronym_counts_[acronym * row_size_];
      ++row[0];
      row[1 + groups[index]] += last_documents_[acronym] != documents_;
      last_documents_[acronym] = documents_;
    }
  }
}

void Census::count_expansions(const Shard& shard) {
  std::vector<uint32_t> words = link_forms(shard, lexicon_);
  for (uint32_t& id : words) id = lexicon_.form(id).word;
  for (const Document& document : shard.documents) {
    for (uint32_t first = document.begin; first < document.end; ++first) {
      uint64_t ngram = 0;
      for (uint32_t at = first; at == first || is_inside_ngram(shard.tokens[at].gap()); ++at) {
        ngram = extend_ngram(ngram, words[shard.tokens[at].form()]);
        if (!ngram_counts_.find(ngram)) break;
        ++ngram_counts_.at(ngram);
      }
    }
  }
}

std::string Census::spelling(uint32_t acronym) const {
  const uint32_t known = lexicon_.find_acronym(acronyms_[acronym], false);
  return known == kNone ? std::string(acronyms_[acronym]) : lexicon_.acronyms()[known].written;
}

std::vector<uint64_t> Census::expansion_counts() const {
  std::vector<uint64_t> counts;
  for (const uint64_t ngram : expansion_ngrams_) counts.push_back(ngram ? *ngram_counts_.find(ngram) : 0);
  return counts;
}

}  // namespace acrofast::jacobs
