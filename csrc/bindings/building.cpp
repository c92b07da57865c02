#include "bindings/blobs.h"
#include "propose/proposals.h"
#include "senses/senses.h"

namespace acrofast::bindings {
namespace {

// A part's evidence with the buffers that it points into.
struct HeldEvidence {
  BlobArray candidates;
  std::vector<BlobArray> gathered;
  TopicArray vectors;
  TopicModel topics;
  std::unique_ptr<Evidence> evidence;
  std::vector<Finalist> finalists;
};

py::tuple rough_arrays(const HeldEvidence& held) {
  RoughFeatures features = without_gil([&] { return describe_roughly(*held.evidence, held.topics); });
  ContextRows& rows = features.contexts;
  return py::make_tuple(to_matrix(std::move(features.rows), rough_feature_names().size()),
                        to_array(std::move(features.acronym_terms)), to_array(std::move(features.phrase_terms)),
                        py::make_tuple(to_array(std::move(rows.values)), to_array(std::move(rows.columns)),
                                       to_array(std::move(rows.row_ends))));
}

py::tuple fine_arrays(HeldEvidence& held, const Array<int64_t>& chosen) {
  FineFeatures features = without_gil([&] { return describe_finely(*held.evidence, span_of(chosen)); });
  held.finalists = std::move(features.finalists);
  return py::make_tuple(to_matrix(std::move(features.rows), fine_feature_names().size()),
                        to_array(std::move(features.senses)));
}

py::list finalists(const HeldEvidence& held) {
  py::list pairs;
  for (const Finalist& finalist : held.finalists) {
    pairs.append(py::make_tuple(to_str(held.evidence->lexicon().acronyms()[finalist.pair->acronym].key),
                                to_str(finalist.spellings[0].first)));
  }
  return pairs;
}

template <typename Values>
py::tuple to_tuple(const Values& values) {
  return py::tuple(py::cast(values));
}

// `make_entry` and `make_sense` are the classes of acrofast.store.entries, and take their fields in order.
py::tuple settle(HeldEvidence& held, const Array<float>& scores, size_t examples, py::handle make_entry,
                 py::handle make_sense) {
  const Lexicon& lexicon = held.evidence->lexicon();
  if (static_cast<size_t>(scores.size()) != held.finalists.size())
    throw py::value_error("each finalist needs one score");
  for (size_t index = 0; index < held.finalists.size(); ++index) held.finalists[index].score = scores.data()[index];
  const auto settled =
      without_gil([&] { return settle_senses(*held.evidence, held.topics, std::move(held.finalists), examples); });
  py::list entries, places;
  const py::str sources[] = {"gold", "definition", "corpus"};
  for (const SettledAcronym& one : settled) {
    const Acronym& acronym = lexicon.acronyms()[one.acronym];
    py::list senses;
    for (const SettledSense& sense : one.senses) {
      const py::tuple variants(to_strs(Span<std::string>(sense.spellings).slice(1, sense.spellings.size())));
      const py::bytes model(sense.model ? reinterpret_cast<const char*>(&*sense.model) : "",
                            sense.model ? sizeof(ContextModel) : 0);
      const py::object made = make_sense(
          to_str(sense.spellings[0]), to_str(sense.key), rounded(sense.score), rounded(sense.share),
          sources[sense.is_gold       ? 0
                  : sense.definitions ? 1
                                      : 2],
          variants, to_str(sense.rule), to_tuple(sense.letters), sense.occurrences, sense.definitions, model);
      senses.append(made);
      if (!sense.examples.empty()) places.append(py::make_tuple(made, sense.examples));
    }
    const Language* language = lexicon.languages().at(acronym.language);
    entries.append(make_entry(to_str(acronym.key), to_str(acronym.written), language ? language->code : "", senses,
                              one.mentions, one.documents, one.defining_documents, rounded(one.ordinary_share),
                              rounded(one.numeral_share), rounded(acronym.standalone)));
  }
  return py::make_tuple(entries, places);
}

void bind_proposing(py::module_& module) {
  py::class_<AcronymDirections>(module, "AcronymDirections")
      .def(py::init([](const Lexicon& lexicon, const std::vector<BlobArray>& samples) {
        const std::vector<Bytes> views = bytes_of(samples);
        return without_gil([&] { return std::make_unique<AcronymDirections>(lexicon, views); });
      }));
  py::class_<Proposer>(module, "Proposer")
      .def(py::init([](const Lexicon& lexicon, const Formation& formation,
                       const std::vector<std::pair<CueValues, float>>& priors, uint64_t seed, uint32_t min_count,
                       float breadth) {
             ProposalSettings settings{{}, seed, min_count, breadth};
             for (const auto& [weights, floor] : priors) settings.priors.push_back({weights, floor});
             return without_gil([&] { return std::make_unique<Proposer>(lexicon, formation, settings); });
           }),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def_property_readonly("parts", &Proposer::parts)
      .def("write_runs",
           [](const Proposer& proposer, const LinkedShard& shard, const TopicArray& vectors, size_t parts) {
             const TopicModel topics = topics_of(proposer.lexicon(), vectors);
             return make_blobs([&] { return write_phrase_runs(shard, proposer, topics, parts); });
           })
      .def("propose_frequent",
           [](const Proposer& proposer, const AcronymDirections& directions, const std::vector<BlobArray>& runs,
              size_t parts) {
             const std::vector<Bytes> views = bytes_of(runs);
             return make_blobs([&] { return propose_frequent(proposer, directions, views, parts); });
           })
      .def("propose_nearby",
           [](const Proposer& proposer, const LinkedShard& shard) {
             return make_blobs([&] { return propose_nearby(shard, proposer); });
           })
      .def("propose_named",
           [](const Proposer& proposer, const py::iterable& names) {
             const std::vector<std::string> strings = from_strs(names);
             return make_blobs([&] { return propose_named(proposer, strings); });
           })
      .def("merge", [](const Proposer& proposer, const std::vector<BlobArray>& blobs) {
        const std::vector<Bytes> views = bytes_of(blobs);
        return make_blobs([&] { return merge_candidates(proposer, views); });
      });
}

void bind_evidence(py::module_& module) {
  py::class_<Plan>(module, "Plan")
      .def(py::init([](const Proposer& proposer, const Glossary& glossary, const py::iterable& names,
                       const std::vector<BlobArray>& candidates) {
             const std::vector<std::string> strings = from_strs(names);
             const std::vector<Bytes> views = bytes_of(candidates);
             return without_gil([&] { return std::make_unique<Plan>(proposer, glossary, strings, views); });
           }),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def("gather", [](const Plan& plan, const LinkedShard& shard, const TopicArray& vectors) {
        const TopicModel topics = topics_of(plan.lexicon(), vectors);
        return make_blobs([&] { return gather_evidence(shard, plan, topics); });
      });
  py::class_<HeldEvidence>(module, "Evidence")
      .def(py::init([](const Plan& plan, size_t part, const BlobArray& candidates,
                       const std::vector<BlobArray>& gathered, const TopicArray& vectors) {
             auto held = std::make_unique<HeldEvidence>(
                 HeldEvidence{candidates, gathered, vectors, topics_of(plan.lexicon(), vectors), nullptr, {}});
             const Bytes own = bytes_of(candidates);
             const std::vector<Bytes> views = bytes_of(gathered);
             held->evidence = without_gil([&] { return std::make_unique<Evidence>(plan, part, own, views); });
             return held;
           }),
           py::keep_alive<1, 2>())
      .def("languages",
           [](const HeldEvidence& held) {
             std::vector<uint8_t> languages;
             for (const Candidate* pair : held.evidence->pairs())
               languages.push_back(held.evidence->lexicon().acronyms()[pair->acronym].language);
             return to_array(std::move(languages));
           })
      .def("acronyms",
           [](const HeldEvidence& held) {
             py::list keys;
             for (const Candidate* pair : held.evidence->pairs())
               keys.append(to_str(held.evidence->lexicon().acronyms()[pair->acronym].key));
             return keys;
           })
      .def("describe_roughly", &rough_arrays)
      .def("describe_finely", &fine_arrays)
      .def("finalists", &finalists)
      .def("settle", &settle);
}

}  // namespace

void bind_building(py::module_ module) {
  bind_proposing(module);
  bind_evidence(module);
  module.attr("TOPICS") = kTopics;
  module.attr("FREQUENT_ORIGIN") = static_cast<int>(Origin::kFrequent);
  module.attr("NAMED_ORIGIN") = static_cast<int>(Origin::kNamed);
  module.attr("CUES") = cue::kNames;
  module.attr("CHANNELS") = kChannelNames;
  module.attr("ROUGH_FEATURES") = rough_feature_names();
  module.attr("FINE_FEATURES") = fine_feature_names();
}

}  // namespace acrofast::bindings
