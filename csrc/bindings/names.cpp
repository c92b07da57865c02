#include "bindings/blobs.h"
#include "names/shapes.h"
#include "names/usage.h"

namespace acrofast::bindings {
namespace {

using FrequencyTable = KeyedTable<uint8_t>;

py::list choose(const Lexicon& lexicon, const Heads& heads, const std::vector<BlobArray>& phrases, size_t part,
                size_t parts, size_t limit) {
  const std::vector<Bytes> views = bytes_of(phrases);
  py::list names;
  for (const MinedName& name : without_gil([&] { return choose_names(lexicon, heads, views, part, parts, limit); })) {
    names.append(py::make_tuple(to_str(name.text), name.documents, name.promise));
  }
  return names;
}

BlobArray pair(const Proposer& proposer, const Formation& formation, const py::iterable& rows, bool is_listed) {
  std::vector<MinedName> names;
  for (const py::handle row : rows) {
    const auto fields = row.cast<py::tuple>();
    names.push_back({std::string(Utf8(fields[0]).view()), fields[1].cast<uint32_t>(), fields[2].cast<float>()});
  }
  return make_blobs([&] { return pair_names(proposer, formation, names, is_listed); });
}

py::list propose(const Proposer& proposer, const py::iterable& name_list, const py::iterable& rows) {
  const std::vector<std::string> names = from_strs(name_list);
  std::vector<RankedPair> pairs;
  for (const py::handle row : rows) {
    const auto fields = row.cast<py::tuple>();
    pairs.push_back({fields[0].cast<uint32_t>(), fields[1].cast<uint32_t>(), std::string(Utf8(fields[2]).view()),
                     fields[3].cast<float>()});
  }
  return make_blobs([&] { return propose_ranked(proposer, names, pairs); });
}

py::tuple outline(const NamePairs& pairs) {
  std::vector<int32_t> names, acronyms;
  std::vector<uint8_t> listed;
  for (const NamePairs::Pair& pair : pairs.pairs()) {
    names.push_back(static_cast<int32_t>(pair.name));
    acronyms.push_back(static_cast<int32_t>(pair.acronym));
    listed.push_back(pairs.names()[pair.name].is_listed);
  }
  return py::make_tuple(to_array(std::move(names)), to_array(std::move(acronyms)),
                        to_array(std::move(listed)).view("bool"));
}

py::tuple texts(const NamePairs& pairs, const Array<int64_t>& chosen) {
  py::list names, acronyms;
  for (const int64_t index : span_of(chosen)) {
    names.append(to_str(pairs.name_text(pairs.pairs().at(static_cast<size_t>(index)).name)));
    acronyms.append(to_str(pairs.acronym_text(static_cast<uint32_t>(index))));
  }
  return py::make_tuple(names, acronyms);
}

// The shapes with the names that their offsets are in.
struct HeldShapes {
  std::vector<std::string> names;
  Shapes shapes;
};

py::list written_rows(const HeldShapes& held, const Array<int64_t>& chosen) {
  py::list rows;
  for (const int64_t index : span_of(chosen)) {
    const ShapedAcronym& shaped = held.shapes.acronyms.at(static_cast<size_t>(index));
    const std::string& name = held.names[static_cast<size_t>(held.shapes.names[static_cast<size_t>(index)])];
    rows.append(py::make_tuple(to_str(shaped.acronym), name_of(shaped.type), code_point_offsets(name, shaped.letters)));
  }
  return rows;
}

void bind_shapes(py::module_& module) {
  module.attr("SHAPE_FEATURES") = shape_feature_names();
  module.def("count_frequencies", [](const Lexicon& lexicon) {
    Frequencies counted = without_gil([&] { return Frequencies(lexicon); });
    return py::make_tuple(to_array(std::move(counted.keys)), to_array(std::move(counted.levels)));
  });
  py::class_<FrequencyTable>(module, "Frequencies")
      .def(py::init([](const Array<uint32_t>& keys, const Array<uint8_t>& levels) {
        return FrequencyTable(span_of(keys), span_of(levels));
      }));
  py::class_<HeldShapes>(module, "Shapes")
      .def(py::init([](const Formation& formation, const FrequencyTable& frequencies, const py::iterable& names,
                       const py::iterable& asked_list, const Array<int64_t>& asked_ends, size_t best) {
        HeldShapes held{from_strs(names), {}};
        const std::vector<std::string> asked = from_strs(asked_list);
        held.shapes = without_gil(
            [&] { return describe_shapes(formation, frequencies, held.names, asked, span_of(asked_ends), best); });
        return held;
      }))
      .def("describe",
           [](const HeldShapes& held) {
             const Shapes& shapes = held.shapes;
             return py::make_tuple(to_matrix(std::vector(shapes.rows), shape_feature_names().size()),
                                   to_array(std::vector(shapes.names)), to_array(std::vector(shapes.asked)));
           })
      .def("too_long", [](const HeldShapes& held) { return held.shapes.too_long; })
      .def("written", &written_rows);
}

}  // namespace

void bind_names(py::module_ module) {
  bind_shapes(module);
  module.attr("USAGE_FEATURES") = usage_feature_names();
  module.attr("COMPANY_FEATURES") = company_feature_names();
  py::class_<Heads>(module, "Heads")
      .def(py::init([](const Array<uint32_t>& keys, const Array<float>& weights, float base) {
        return Heads(span_of(keys), span_of(weights), base);
      }));
  module.def("mine_phrases", [](const LinkedShard& shard, const Heads& heads, size_t parts, bool keep_all) {
    return make_blobs([&] { return mine_phrases(shard, heads, parts, keep_all); });
  });
  module.def("choose_names", &choose);
  module.def("pair_names", &pair);
  module.def("propose_ranked", &propose);
  py::class_<NamePairs>(module, "NamePairs")
      .def(py::init([](const Lexicon& lexicon, const std::vector<BlobArray>& blobs) {
             const std::vector<Bytes> views = bytes_of(blobs);
             return without_gil([&] { return std::make_unique<NamePairs>(lexicon, views); });
           }),
           py::keep_alive<1, 2>())
      .def("scan",
           [](const NamePairs& pairs, const LinkedShard& shard, const TopicArray& vectors, uint64_t seed) {
             const TopicModel topics = topics_of(pairs.lexicon(), vectors);
             return make_blobs([&] { return scan_names(shard, pairs, topics, seed); });
           })
      .def("outline", &outline)
      .def("texts", &texts);
  py::class_<Usage>(module, "Usage")
      .def(py::init([](const NamePairs& pairs, const TopicArray& vectors) {
             return std::make_unique<Usage>(pairs, topics_of(pairs.lexicon(), vectors));
           }),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def("count",
           [](Usage& usage, const BlobArray& scan) {
             const Bytes view = bytes_of(scan);
             without_gil([&] { usage.count(view); });
           })
      .def("sample",
           [](Usage& usage, const BlobArray& scan) {
             const Bytes view = bytes_of(scan);
             without_gil([&] { usage.sample(view); });
           })
      .def("describe_usage",
           [](Usage& usage, const Array<int64_t>& chosen) {
             return to_matrix(without_gil([&] { return usage.describe_usage(span_of(chosen)); }),
                              usage_feature_names().size());
           })
      .def("describe_company", [](Usage& usage, const Array<int64_t>& chosen) {
        return to_matrix(without_gil([&] { return usage.describe_company(span_of(chosen)); }),
                         company_feature_names().size());
      });
}

}  // namespace acrofast::bindings
