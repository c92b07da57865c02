#include "bindings/blobs.h"
#include "papers/jacobs_candidates.h"
#include "papers/jacobs_terms.h"
#include "papers/jacobs_topics.h"

namespace acrofast::bindings {
namespace {

using jacobs::CandidateFinder;
using jacobs::Census;

Span<uint32_t> groups_of(const Shard& shard, const Array<uint32_t>& groups) {
  if (static_cast<size_t>(groups.size()) != shard.documents.size())
    throw py::value_error("each document needs a group");
  return span_of(groups);
}

void bind_census(py::module_& module) {
  py::class_<Census>(module, "Census")
      .def(py::init([](const Lexicon& lexicon, const py::iterable& expansions, size_t groups) {
             return Census(lexicon, from_strs(expansions), groups);
           }),
           py::keep_alive<1, 2>())
      .def("add",
           [](Census& census, const Shard& shard, const Array<uint32_t>& groups) {
             const Span<uint32_t> view = groups_of(shard, groups);
             without_gil([&] { census.add(shard, view); });
           })
      .def("acronyms",
           [](const Census& census) {
             py::list keys, spellings;
             for (uint32_t id = 0; id < census.acronyms().size(); ++id) {
               keys.append(to_str(census.acronyms()[id]));
               spellings.append(to_str(census.spelling(id)));
             }
             return py::make_tuple(keys, spellings, to_array(std::vector(census.acronym_counts())));
           })
      .def("expansions", [](const Census& census) {
        return py::make_tuple(to_array(std::vector(census.expansion_ngrams())), to_array(census.expansion_counts()));
      });
}

void bind_candidates(py::module_& module) {
  module.def("write_runs", [](const Shard& shard, const Lexicon& lexicon, const Array<uint32_t>& groups, size_t parts) {
    const Span<uint32_t> view = groups_of(shard, groups);
    return make_blobs([&] { return jacobs::write_runs(shard, lexicon, view, parts); });
  });
  py::class_<CandidateFinder>(module, "CandidateFinder")
      .def(py::init<const Lexicon&, const std::vector<std::string>&, std::vector<jacobs::Rule>,
                    const std::vector<std::string>&, size_t>(),
           py::keep_alive<1, 2>())
      .def("add",
           [](CandidateFinder& finder, const std::vector<BlobArray>& runs) {
             const std::vector<Bytes> views = bytes_of(runs);
             without_gil([&] { finder.add(views); });
           })
      .def("take", [](CandidateFinder& finder) {
        jacobs::Candidates found = finder.take();
        return py::make_tuple(to_strs(found.texts), to_array(std::move(found.ngrams)),
                              to_array(std::move(found.counts)), to_array(std::move(found.pmi)),
                              to_array(std::move(found.pairs)));
      });
}

void bind_topics(py::module_& module) {
  using Model = jacobs::TopicModel;
  module.def("topic_documents", [](const Languages& languages, const Shard& shard) {
    jacobs::TopicDocuments read = without_gil([&] { return jacobs::TopicDocuments(languages, shard); });
    return py::make_tuple(to_strs(read.terms), to_array(std::move(read.tokens)), to_array(std::move(read.ends)));
  });
  py::class_<Model>(module, "TopicModel")
      .def(py::init([](const Languages& languages, const py::iterable& terms, const Array<uint32_t>& starts,
                       const Array<uint16_t>& topics, const Array<uint32_t>& counts, const Array<float>& prior) {
             return Model(languages, from_strs(terms), span_of(starts), span_of(topics), span_of(counts),
                          span_of(prior));
           }),
           py::keep_alive<1, 2>())
      .def("similarities",
           [](const Model& model, const std::vector<std::string>& acronyms, const std::vector<std::string>& ngrams,
              const Array<uint32_t>& pairs) {
             const Span<uint32_t> view = span_of(pairs);
             return to_array(without_gil([&] { return model.similarities(acronyms, ngrams, view); }));
           })
      .def("directions",
           [](const Model& model, const py::iterable& phrases) {
             const std::vector<std::string> texts = from_strs(phrases);
             return to_array(without_gil([&] { return model.directions(texts); }));
           })
      .def("infer", [](const Model& model, py::handle text) {
        const Utf8 utf8(text);
        return to_array(without_gil([&] { return model.infer(utf8.view()); }));
      });
}

}  // namespace

void bind_jacobs(py::module_ module) {
  bind_census(module);
  bind_candidates(module);
  bind_topics(module);
  module.def("analyse", [](const Languages& languages, py::handle mention) {
    const Utf8 utf8(mention);
    OffsetCounter offset(utf8.view());
    py::list analyses;
    for (const jacobs::Analysis& found : jacobs::analyse(languages, utf8.view())) {
      const size_t begin = offset(found.begin);
      analyses.append(py::make_tuple(begin, offset(found.end), to_str(found.key), found.value, found.is_year));
    }
    return analyses;
  });
  module.attr("MIN_COUNT") = jacobs::kMinCount;
  module.attr("SHORTEST_NGRAM") = jacobs::kShortestNgram;
  module.attr("LONGEST_NGRAM") = jacobs::kLongestNgram;
}

}  // namespace acrofast::bindings
