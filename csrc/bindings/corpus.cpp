
#include "bindings/blobs.h"
#include "corpus/glossary.h"
#include "corpus/lines.h"
#include "corpus/linked_shard.h"
#include "corpus/sample.h"

namespace acrofast::bindings {
namespace {

py::tuple tokenize_batch(const Languages& languages, const DefinitionModel* model, const py::iterable& texts) {
  const std::vector<Utf8> utf8 = utf8_of(texts);
  std::vector<std::string_view> views;
  for (const Utf8& text : utf8) views.push_back(text.view());
  std::vector<uint64_t> hashes, sizes;
  Blob blob = without_gil([&] {
    Blob made = make_shard(languages, model, views);
    for (const Document& document : Shard(made.bytes(), {}).documents) {
      hashes.push_back(document.hash);
      sizes.push_back(document.end - document.begin);
    }
    return made;
  });
  return py::make_tuple(to_python(std::move(blob)), to_array(std::move(hashes)), to_array(std::move(sizes)));
}

void bind_shards(py::module_& module) {
  module.def("tokenize", &tokenize_batch);
  py::class_<Shard>(module, "Shard")
      .def(py::init([](const BlobArray& blob, const Array<uint32_t>& duplicates) {
             return Shard(bytes_of(blob), span_of(duplicates));
           }),
           py::keep_alive<1, 2>(), py::arg("blob").noconvert(), py::arg("duplicates"))
      .def("count_vocabulary",
           [](const Shard& shard, size_t parts) { return make_blobs([&] { return count_vocabulary(shard, parts); }); })
      .def("link", [](const Shard& shard, const Lexicon& lexicon) {
        return to_array(without_gil([&] { return link_forms(shard, lexicon); }));
      });
  py::class_<LinkedShard>(module, "LinkedShard")
      .def(py::init(
               [](const Shard& shard, const Lexicon& lexicon, const py::array_t<uint32_t, py::array::c_style>& links) {
                 const Span<uint32_t> view(links.data(), static_cast<size_t>(links.size()));
                 return without_gil([&] { return std::make_unique<LinkedShard>(shard, lexicon, view); });
               }),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>(), py::keep_alive<1, 4>(), py::arg("shard"), py::arg("lexicon"),
           py::arg("links").noconvert())
      .def("sample_stretches", [](const LinkedShard& shard, uint64_t seed, float rate, uint32_t tokens) {
        return make_blobs([&] { return sample_stretches(shard, seed, rate, tokens); });
      });
}

void bind_lexicon(py::module_& module) {
  module.def("merge_vocabulary", [](const std::vector<BlobArray>& blobs, uint64_t min_count) {
    const std::vector<Bytes> views = bytes_of(blobs);
    return make_blobs([&] { return merge_vocabulary(views, min_count); });
  });
  py::class_<Lexicon>(module, "Lexicon")
      .def(py::init([](const Languages& languages, const std::vector<BlobArray>& vocabulary, const py::iterable& listed,
                       size_t most_forms, size_t most_acronyms, uint64_t min_acronym_count) {
             const std::vector<Bytes> views = bytes_of(vocabulary);
             const std::vector<std::string> acronyms = from_strs(listed);
             const LexiconLimits limits{most_forms, most_acronyms, min_acronym_count};
             return without_gil([&] { return std::make_unique<Lexicon>(languages, views, acronyms, limits); });
           }),
           py::keep_alive<1, 2>())
      .def("words_by_language",
           [](const Lexicon& lexicon) {
             std::vector<uint64_t> counts(lexicon.languages().size());
             for (const Word& word : lexicon.words()) {
               if (word.language < counts.size()) counts[word.language] += word.count;
             }
             return counts;
           })
      .def("context_words", [](const Lexicon& lexicon) { return to_strs(lexicon.context_words().keys()); })
      .def("context_weights",
           [](const Lexicon& lexicon) { return to_array(std::vector(lexicon.context_words().weights())); })
      .def("merge_stretches", [](const Lexicon& lexicon, const std::vector<BlobArray>& blobs) {
        const std::vector<Bytes> views = bytes_of(blobs);
        SampleMatrix matrix = without_gil([&] { return merge_stretches(views, lexicon.context_words().weights()); });
        return py::make_tuple(to_array(std::move(matrix.values)), to_array(std::move(matrix.columns)),
                              to_array(std::move(matrix.row_ends)));
      });
  py::class_<Glossary>(module, "Glossary")
      .def(py::init([](const Lexicon& lexicon, const std::vector<BlobArray>& vocabulary, const py::iterable& acronyms,
                       const py::iterable& expansions) {
        const std::vector<Bytes> views = bytes_of(vocabulary);
        std::vector<std::pair<std::string, std::string>> gold;
        const std::vector<std::string> shorts = from_strs(acronyms), longs = from_strs(expansions);
        for (size_t index = 0; index < shorts.size(); ++index) gold.emplace_back(shorts[index], longs.at(index));
        return without_gil([&] { return std::make_unique<Glossary>(lexicon, views, gold); });
      }));
}

}  // namespace

void bind_corpus(py::module_ module) {
  bind_lexicon(module);
  bind_shards(module);
  module.def("cut_lines", [](const Languages& languages, std::string_view text,
                             const std::vector<std::pair<uint32_t, uint32_t>>& places) {
    return to_strs(without_gil([&] { return cut_lines(languages, text, places); }));
  });
}

}  // namespace acrofast::bindings
