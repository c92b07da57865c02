#pragma once

#include <vector>

#include "corpus/lexicon.h"
#include "corpus/shard.h"

namespace acrofast {

// The lexicon's id for each of a shard's forms.
inline std::vector<uint32_t> link_forms(const Shard& shard, const Lexicon& lexicon) {
  std::vector<uint32_t> ids(shard.forms.size());
  for (size_t form = 0; form < ids.size(); ++form) ids[form] = lexicon.find_form(shard.forms[form]);
  return ids;
}

// A shard with what the lexicon knows of its forms, copied into a table that is small enough to stay in cache.
class LinkedShard {
 public:
  LinkedShard(const Shard& shard, const Lexicon& lexicon, Span<uint32_t> links)
      : shard_(shard), lexicon_(lexicon), links_(links) {
    if (links.size() != shard.forms.size()) throw std::invalid_argument("these links are another shard's");
    forms_.reserve(links.size());
    for (const uint32_t id : links) forms_.push_back(lexicon.form(id));
  }

  const Shard& shard() const { return shard_; }
  const Lexicon& lexicon() const { return lexicon_; }
  const std::vector<Document>& documents() const { return shard_.documents; }
  const std::vector<Form>& forms() const { return forms_; }

  // By token position.
  uint32_t local_form(size_t at) const { return shard_.tokens[at].form(); }
  const Form& form(size_t at) const { return forms_[local_form(at)]; }
  Gap gap(size_t at) const { return shard_.tokens[at].gap(); }
  PackedToken lexicon_token(size_t at) const { return {links_[local_form(at)], gap(at)}; }
  uint32_t compound(size_t at, uint32_t& length) const {
    return lexicon_.find_compound(links_[local_form(at)], &shard_.tokens[at], forms_.data(), length);
  }

  void read_contexts(const Document& document, std::vector<ContextId>& contexts) const {
    contexts.resize(document.end - document.begin);
    for (uint32_t at = document.begin; at < document.end; ++at) contexts[at - document.begin] = form(at).context;
  }

 private:
  const Shard& shard_;
  const Lexicon& lexicon_;
  Span<uint32_t> links_;
  std::vector<Form> forms_;
};

// A number in [0, 1) that depends only on the seed, the document's text and the place in it.
inline float draw(uint64_t seed, const Document& document, uint64_t place) {
  return static_cast<float>(mix(document.hash + seed, place) >> 40) / (1 << 24);
}

}  // namespace acrofast
