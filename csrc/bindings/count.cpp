#include "bindings/blobs.h"
#include "count/counter.h"

namespace acrofast::bindings {

void bind_count(py::module_ module) {
  py::class_<NgramRange>(module, "NgramRange").def(py::init([](size_t shortest, size_t longest, bool within_phrases) {
    if (shortest < 2 || shortest > longest || longest > kLongestNgram) throw py::value_error("n is out of range");
    return NgramRange{shortest, longest, within_phrases};
  }));
  py::class_<WordList>(module, "WordList")
      .def(py::init(
          [](const Languages& languages, const std::vector<BlobArray>& vocabulary, bool fold_case, uint64_t min_count) {
            const std::vector<Bytes> views = bytes_of(vocabulary);
            return without_gil([&] { return std::make_unique<WordList>(languages, views, fold_case, min_count); });
          }))
      .def("words", [](const WordList& list) { return to_strs(list.words()); })
      .def("counts", [](const WordList& list) { return to_array(std::vector(list.counts())); })
      .def("write_runs", [](const WordList& list, const Shard& shard, NgramRange range, size_t parts) {
        return make_blobs([&] { return write_word_runs(shard, list, range, parts); });
      });
  module.def("count_runs", [](const std::vector<BlobArray>& runs, NgramRange range, uint64_t min_count) {
    const std::vector<Bytes> views = bytes_of(runs);
    std::vector<NgramTable> tables = without_gil([&] { return count_runs(views, range, min_count); });
    py::list arrays;
    for (NgramTable& table : tables)
      arrays.append(py::make_tuple(to_array(std::move(table.words)), to_array(std::move(table.counts))));
    return arrays;
  });
  module.attr("LONGEST") = kLongestNgram;
}

}  // namespace acrofast::bindings
