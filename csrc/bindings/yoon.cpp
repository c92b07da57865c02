#include "papers/yoon.h"

#include "bindings/blobs.h"

namespace acrofast::bindings {
namespace {

using yoon::Candidates;
using yoon::Search;

py::tuple spell(const Languages& languages, py::handle text) {
  const Utf8 utf8(text);
  Spelling spelling;
  spelling.append(languages, utf8.view());
  OffsetCounter offset(utf8.view());
  std::vector<size_t> offsets;
  for (const Spelling::Place& place : spelling.places) offsets.push_back(offset(place.offset));
  return py::make_tuple(to_str(encode(spelling.symbols)), offsets);
}

py::tuple describe(const Candidates& candidates) {
  std::vector<int32_t> starts;
  std::vector<uint8_t> types;
  std::vector<int8_t> features;
  for (uint32_t name = 0; name <= candidates.names().size(); ++name) {
    starts.push_back(static_cast<int32_t>(candidates.first_of(name)));
  }
  for (const yoon::Candidate& candidate : candidates.all()) {
    types.push_back(candidate.type);
    features.insert(features.end(), candidate.features.begin(), candidate.features.end());
  }
  return py::make_tuple(to_array(std::move(starts)), to_array(std::move(types)),
                        to_array(std::move(features)).reshape({candidates.all().size(), size_t{yoon::kFreq1}}));
}

py::object counts(const Search& search) {
  std::vector<uint8_t> values;
  for (const Search::Counts& counts : search.counts()) {
    for (const uint32_t count : {counts.together, counts.names, counts.mentions}) {
      values.push_back(static_cast<uint8_t>(std::min(count, 255u)));
    }
  }
  const size_t rows = values.size() / 3;
  return to_array(std::move(values)).reshape({rows, size_t{3}});
}

}  // namespace

void bind_yoon(py::module_ module) {
  module.attr("MOST_WORDS") = yoon::kMostWords;
  module.def("spell", &spell);
  py::class_<Candidates>(module, "Candidates")
      .def(py::init([](std::vector<std::u32string> names, std::vector<std::vector<yoon::Split>> splits) {
        return without_gil([&] { return std::make_unique<Candidates>(std::move(names), std::move(splits)); });
      }))
      .def("describe", &describe)
      .def("units",
           [](const Candidates& candidates, size_t index) { return candidates.units_of(candidates.all().at(index)); })
      .def("find", [](const Candidates& candidates, uint32_t name, const std::u32string& text) {
        const uint32_t index = candidates.find(name, text);
        return index == kNone ? std::nullopt : std::optional(index);
      });
  py::class_<Search>(module, "Search")
      .def(py::init([](const Languages& languages, const Candidates& candidates) {
             return without_gil([&] { return std::make_unique<Search>(languages, candidates); });
           }),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def("search",
           [](const Search& search, const Shard& shard) { return make_blobs([&] { return search.search(shard); }); })
      .def("add", [](Search& search, const BlobArray& found) { search.add(bytes_of(found)); })
      .def("counts", &counts);
}

}  // namespace acrofast::bindings
