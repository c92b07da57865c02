#include "papers/jacobs_candidates.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "corpus/linked_shard.h"
#include "count/ngram_walk.h"
#include "text/spelling.h"

namespace acrofast::jacobs {
namespace {

// What stands before a run's words. Its tokens, with the lexicon's form ids, tell how it was written.
struct RunHeader {
  uint32_t document, group;
  PackedToken tokens[kLongestNgram];
};

constexpr uint32_t kHeaderSize = sizeof(RunHeader) / sizeof(uint32_t);

RunHeader header_of(Run run) { return load<RunHeader>(run - kHeaderSize); }

std::u32string letters_of(std::string_view folded_word) {
  std::u32string letters = decode(folded_word);
  letters.erase(std::remove_if(letters.begin(), letters.end(), [](char32_t c) { return !is_alphanumeric(c); }),
                letters.end());
  return letters;
}

// Nothing if a word lacks its prefix or is too short.
std::string letters_taken(const std::vector<WordRule>& rule, const std::u32string* words) {
  std::string letters;
  for (const auto& [prefix, places] : rule) {
    const std::u32string& word = *words++;
    if (word.compare(0, prefix.size(), prefix) != 0) return {};
    for (const size_t place : places) {
      if (place >= word.size()) return {};
      append_char(letters, word[place]);
    }
  }
  return letters;
}

}  // namespace

std::vector<Blob> write_runs(const Shard& shard, const Lexicon& lexicon, Span<uint32_t> groups, size_t parts) {
  const std::vector<uint32_t> links = link_forms(shard, lexicon);
  // A number, or a word too rare to be in a frequent n-gram, has no language here, and so ends a run.
  std::vector<uint32_t> words;
  std::vector<uint8_t> languages;
  for (const uint32_t id : links) {
    const Form& form = lexicon.form(id);
    const Word& word = lexicon.words()[form.word];
    words.push_back(form.word);
    languages.push_back(word.count >= kMinCount && form.shape != Shape::kNumber ? word.language
                                                                                : Languages::kNoLanguage);
  }
  const auto for_each_run = [&](auto&& visit) {
    for (size_t index = 0; index < shard.documents.size(); ++index) {
      for (uint32_t at = shard.documents[index].begin; at < shard.documents[index].end; ++at) {
        const PackedToken* tokens = &shard.tokens[at];
        const uint8_t language = languages[tokens[0].form()];
        if (language == Languages::kNoLanguage) continue;
        uint32_t length = 1;
        while (length < kLongestNgram && is_inside_ngram(tokens[length].gap()) &&
               languages[tokens[length].form()] == language) {
          ++length;
        }
        if (length < kShortestNgram) continue;
        visit(bucket_of(words[tokens[0].form()], words[tokens[1].form()], parts), index, tokens, length);
      }
    }
  };

  RunWriter writer(parts);
  for_each_run([&](uint32_t bucket, size_t, const PackedToken*, uint32_t length) {
    writer.expect(bucket, kHeaderSize + length);
  });
  writer.allocate();
  for_each_run([&](uint32_t bucket, size_t document, const PackedToken* tokens, uint32_t length) {
    RunHeader header{static_cast<uint32_t>(shard.documents[document].hash), groups[document], {}};
    uint32_t* run = writer.place(bucket, kHeaderSize + length) + kHeaderSize;
    for (uint32_t at = 0; at < length; ++at) {
      header.tokens[at] = {links[tokens[at].form()], tokens[at].gap()};
      run[at] = words[tokens[at].form()];
    }
    run[length - 1] |= kLastWord;
    std::memcpy(run - kHeaderSize, &header, sizeof header);
  });
  return writer.finish();
}

CandidateFinder::CandidateFinder(const Lexicon& lexicon, const std::vector<std::string>& acronyms,
                                 std::vector<Rule> rules, const std::vector<std::string>& barred_endings, size_t groups)
    : lexicon_(lexicon), rules_(std::move(rules)), groups_(groups) {
  for (const std::string& word : barred_endings) barred_endings_.add(lexicon.word_key_of(word));
  for (uint32_t id = 0; id < acronyms.size(); ++id) {
    const uint32_t letters = letters_.add(encode(letters_of(folded(lexicon.languages(), acronyms[id]))));
    acronyms_.resize(letters_.size());
    acronyms_[letters].push_back(id);
  }
}

void CandidateFinder::add(const std::vector<Bytes>& runs) {
  NgramWalk walk(kMinCount, kLongestNgram);
  std::vector<Run> bucket_runs;
  for (size_t bucket = 0; bucket < kBucketsPerPart; ++bucket) {
    read_bucket(runs, bucket, kHeaderSize, bucket_runs);
    walk.walk(bucket_runs, [&](Span<Run> same, size_t length) {
      if (add_pairs(same[0], length)) add_ngram(same, length);
    });
  }
}

bool CandidateFinder::add_pairs(Run run, size_t length) {
  if (barred_endings_.contains(lexicon_.word_key(run[length - 1] & kWordMask))) return false;
  std::array<std::u32string, kLongestNgram> words;
  for (size_t at = 0; at < length; ++at) words[at] = letters_of(lexicon_.word_key(run[at] & kWordMask));
  const size_t language = lexicon_.words()[run[0] & kWordMask].language;
  std::vector<uint32_t> made;
  for (uint32_t rule = 0; rule < rules_.size(); ++rule) {
    if (rules_[rule].first != language || rules_[rule].second.size() != length) continue;
    const uint32_t letters = letters_.find(letters_taken(rules_[rule].second, words.data()));
    if (letters == kNone || std::count(made.begin(), made.end(), letters)) continue;
    made.push_back(letters);
    for (const uint32_t acronym : acronyms_[letters]) {
      found_.pairs.insert(found_.pairs.end(), {acronym, static_cast<uint32_t>(found_.texts.size()), rule});
    }
  }
  return !made.empty();
}

void CandidateFinder::add_ngram(Span<Run> runs, size_t length) {
  const auto log_share = [&](uint64_t count) {
    return std::log(static_cast<double>(count) / static_cast<double>(lexicon_.total_words()));
  };
  uint64_t ngram = 0;
  double pmi = log_share(runs.size());
  for (size_t at = 0; at < length; ++at) {
    const uint32_t word = runs[0][at] & kWordMask;
    ngram = extend_ngram(ngram, word);
    pmi -= log_share(lexicon_.words()[word].count);
  }
  found_.texts.push_back(commonest_spelling(runs, length));
  found_.ngrams.push_back(ngram);
  found_.pmi.push_back(static_cast<float>(pmi));

  found_.counts.push_back(runs.size());
  const size_t by_group = found_.counts.size();
  found_.counts.resize(by_group + groups_);
  uint32_t document = ~header_of(runs[0]).document;
  for (const Run run : runs) {
    const RunHeader header = header_of(run);
    found_.counts[by_group + header.group] += header.document != document;
    document = header.document;
  }
}

std::string CandidateFinder::commonest_spelling(Span<Run> runs, size_t length) const {
  const auto joiner = [](Gap gap) { return gap == Gap::kHyphen ? '-' : gap == Gap::kSlash ? '/' : ' '; };
  HashMap<size_t> counts;
  RunHeader best{};
  size_t most = 0;
  for (const Run run : runs) {
    const RunHeader header = header_of(run);
    uint64_t spelling = mix(header.tokens[0].form());
    for (size_t at = 1; at < length; ++at) {
      spelling = mix(spelling, uint64_t{header.tokens[at].form()} << 8 | joiner(header.tokens[at].gap()));
    }
    if (const size_t count = ++counts.at(spelling); count > most) most = count, best = header;
  }
  std::string text;
  for (size_t at = 0; at < length; ++at) {
    if (at) text += joiner(best.tokens[at].gap());
    text += lexicon_.form_text(best.tokens[at].form());
  }
  return written(lexicon_.languages(), text);
}

}  // namespace acrofast::jacobs
