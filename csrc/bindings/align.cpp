#include <algorithm>

#include "align/abbreviator.h"
#include "align/matcher.h"
#include "bindings/bindings.h"

namespace acrofast::bindings {
namespace {

std::vector<Utf8> acronyms_for(const std::vector<Utf8>& phrases, const py::iterable& texts) {
  std::vector<Utf8> acronyms = utf8_of(texts);
  if (acronyms.size() != phrases.size()) throw py::value_error("expected as many acronyms as phrases");
  return acronyms;
}

template <typename T>
ByState<T> by_state(py::handle values) {
  const auto array = values.cast<Array<T>>();
  if (static_cast<size_t>(array.size()) != kStates) throw py::value_error("expected one value for each state");
  ByState<T> read;
  std::copy_n(array.data(), kStates, read.begin());
  return read;
}

template <typename Value, typename Element = Value>
KeyedTable<Value> table_of(py::handle keys, py::handle values) {
  const auto elements = values.cast<Array<Element>>();
  const Span<Value> rows(reinterpret_cast<const Value*>(elements.data()),
                         static_cast<size_t>(elements.nbytes()) / sizeof(Value));
  return {span_of(keys.cast<Array<uint32_t>>()), rows};
}

std::shared_ptr<FormationModel> read_model(const py::dict& arrays) {
  auto model = std::make_shared<FormationModel>();
  model->after_keep = by_state<uint8_t>(arrays["after_keep"]);
  model->after_drop = by_state<uint8_t>(arrays["after_drop"]);
  for (size_t state = 0; state < kStates; ++state) {
    if (std::max(model->after_keep[state], model->after_drop[state]) >= kStates) throw py::value_error("no such state");
  }
  model->bias = by_state<int16_t>(arrays["bias"]);
  model->weights = table_of<ByState<int16_t>, int16_t>(arrays["features"], arrays["weights"]);
  model->lexicon.rarities = table_of<uint8_t>(arrays["words"], arrays["rarities"]);
  model->usual_max_cost = arrays["usual_max_cost"].cast<float>();
  model->final_form_from = table_of<uint8_t>(arrays["final_letters"], arrays["final_form_from"]);
  Reranker& reranker = model->reranker;
  reranker.weights = table_of<int16_t>(arrays["shape_features"], arrays["shape_weights"]);
  reranker.cost_weight = arrays["cost_weight"].cast<float>();
  reranker.unlisted = arrays["unlisted"].cast<float>();
  reranker.syllable_share = arrays["syllable_share"].cast<float>();
  reranker.word_share = arrays["word_share"].cast<float>();
  return model;
}

py::list align_many(const Formation& formation, const py::iterable& phrase_list, const py::iterable& acronym_list) {
  const std::vector<Utf8> phrases = utf8_of(phrase_list), acronyms = acronyms_for(phrases, acronym_list);
  std::vector<std::optional<Alignment>> alignments(phrases.size());
  std::vector<std::string> rules(phrases.size());
  without_gil([&] {
    Aligner aligner(formation);
    for (size_t at = 0; at < phrases.size(); ++at) {
      alignments[at] = aligner.align(phrases[at].view(), acronyms[at].view());
      if (alignments[at]) rules[at] = aligner.rule(phrases[at].view(), *alignments[at]);
    }
  });
  py::list results;
  for (size_t at = 0; at < phrases.size(); ++at) {
    const std::optional<Alignment>& found = alignments[at];
    results.append(found
                       ? py::make_tuple(found->cost, rules[at], code_point_offsets(phrases[at].view(), found->letters))
                       : py::object(py::none()));
  }
  return results;
}

py::array_t<float> costs(const Formation& formation, const py::iterable& phrase_list,
                         const py::iterable& acronym_list) {
  const std::vector<Utf8> phrases = utf8_of(phrase_list), acronyms = acronyms_for(phrases, acronym_list);
  std::vector<float> costs(phrases.size(), INFINITY);
  without_gil([&] {
    Aligner aligner(formation);
    for (size_t at = 0; at < phrases.size(); ++at) {
      if (const auto alignment = aligner.align(phrases[at].view(), acronyms[at].view())) costs[at] = alignment->cost;
    }
  });
  return to_array(std::move(costs));
}

py::tuple match_many(const Formation& formation, const py::iterable& phrase_list, const py::iterable& acronym_list,
                     float max_cost) {
  const std::vector<std::string> acronyms = from_strs(acronym_list);
  const std::vector<Utf8> phrases = utf8_of(phrase_list);
  std::vector<uint32_t> phrase_ids, acronym_ids;
  std::vector<float> costs;
  without_gil([&] {
    const AcronymTrie trie(formation.languages(), acronyms);
    Matcher matcher(formation, trie);
    Tokenizer tokenizer(formation.languages());
    std::vector<PhraseWord> words;
    std::vector<Match> matches;
    for (uint32_t at = 0; at < phrases.size(); ++at) {
      split_phrase(tokenizer, phrases[at].view(), words);
      matcher.match(words, max_cost, matches);
      for (const Match& match : matches) {
        phrase_ids.push_back(at), acronym_ids.push_back(match.acronym), costs.push_back(match.cost);
      }
    }
  });
  return py::make_tuple(to_array(std::move(phrase_ids)), to_array(std::move(acronym_ids)), to_array(std::move(costs)));
}

py::list decisions(const Formation& formation, py::handle phrase, py::handle acronym) {
  py::list rows;
  for (const Decision& decision : Aligner(formation).decisions(Utf8(phrase).view(), Utf8(acronym).view())) {
    rows.append(py::make_tuple(decision.features, decision.state, decision.taken));
  }
  return rows;
}

// For each name a list of `make(acronym, score, False, type, letters)`, or None if the name is too long.
py::list abbreviate_many(const Formation& formation, const py::iterable& name_list, size_t limit,
                         const py::object& make) {
  const std::vector<Utf8> names = utf8_of(name_list);
  std::vector<std::optional<std::vector<ShapedAcronym>>> found(names.size());
  without_gil([&] {
    Abbreviator abbreviator(formation);
    for (size_t at = 0; at < names.size(); ++at) {
      if (abbreviator.read(names[at].view())) found[at] = abbreviator.best(limit);
    }
  });
  py::list results;
  for (size_t at = 0; at < names.size(); ++at) {
    if (!found[at]) {
      results.append(py::none());
      continue;
    }
    py::list acronyms;
    for (const ShapedAcronym& shaped : *found[at]) {
      acronyms.append(make(to_str(shaped.acronym), shaped.probability, false, name_of(shaped.type),
                           code_point_offsets(names[at].view(), shaped.letters)));
    }
    results.append(acronyms);
  }
  return results;
}

py::array_t<float> shape_scores(const Formation& formation, const py::iterable& name_list,
                                const py::iterable& acronym_list) {
  const std::vector<Utf8> names = utf8_of(name_list), acronyms = acronyms_for(names, acronym_list);
  std::vector<float> scores(names.size());
  without_gil([&] {
    Abbreviator abbreviator(formation);
    for (size_t at = 0; at < names.size(); ++at) {
      if (at == 0 || names[at].view() != names[at - 1].view()) abbreviator.read(names[at].view());
      scores[at] = abbreviator.shape_score(acronyms[at].view()).value_or(-INFINITY);
    }
  });
  return to_array(std::move(scores));
}

py::list candidates(const Formation& formation, py::handle name) {
  const Utf8 utf8(name);
  Abbreviator abbreviator(formation);
  abbreviator.read(utf8.view());
  py::list rows;
  for (const auto& [selection, probability] : abbreviator.candidates()) {
    std::vector<uint32_t> features = abbreviator.features_of(selection);
    rows.append(py::make_tuple(selection.symbols, in_nats(selection.cost), to_array(std::move(features))));
  }
  return rows;
}

}  // namespace

void bind_align(py::module_ module) {
  module.attr("NAT") = kNat;
  module.attr("STATES") = kStates;
  module.attr("MAX_UNITS") = kMaxUnits;
  module.def("lexicon_key", [](const std::u32string& word) { return WordCounts::key(hash_symbols(word)); });
  py::class_<FormationModel, std::shared_ptr<FormationModel>>(module, "FormationModel").def(py::init(&read_model));
  py::class_<Formation>(module, "Formation")
      .def(py::init<const Languages&, std::vector<std::shared_ptr<FormationModel>>>(), py::keep_alive<1, 2>())
      .def("usual_max_cost", &Formation::usual_max_cost)
      .def("align",
           [](const Formation& formation, py::handle phrase, py::handle acronym) -> py::object {
             return align_many(formation, py::make_tuple(phrase), py::make_tuple(acronym))[0];
           })
      .def("align_many", &align_many)
      .def("costs", &costs)
      .def("match_many", &match_many)
      .def("abbreviate_many", &abbreviate_many)
      .def("shape_scores", &shape_scores)
      .def("candidates", &candidates)
      .def("decisions", &decisions);
}

}  // namespace acrofast::bindings
