
#include "bindings/blobs.h"
#include "resolve/resolver.h"

namespace acrofast::bindings {
namespace {

constexpr size_t kMostAlternatives = 5;
constexpr float kLeastAlternative = 0.005f;

// Everything here but resolving itself runs with the GIL, which is what guards the sessions and the strings.
class PythonResolver {
 public:
  // `tables` are byte arrays in the order of TableArrays; `make_*` are the classes of acrofast.results.
  PythonResolver(const DefinitionModel& definitions, const Forest& forest, std::vector<BlobArray> tables,
                 const KeyPairs& rejected, py::object make_mention, py::object make_alternative)
      : tables_(std::move(tables)),
        resolver_(definitions, arrays(), forest, rejected),
        make_mention_(std::move(make_mention)),
        make_alternative_(std::move(make_alternative)),
        spellings_(resolver_.table().size()),
        expansions_(resolver_.table().senses()) {}

  py::list expand(const py::iterable& texts, float min_score) {
    const std::vector<Utf8> utf8 = utf8_of(texts);
    const std::vector<Resolution> resolutions = resolve(utf8, false);
    py::list results;
    for (size_t index = 0; index < utf8.size(); ++index) {
      results.append(to_mentions(resolutions[index], utf8[index].view(), utf8[index].is_ascii(), min_score));
    }
    return results;
  }

  // For each sense that the trees weighed: the mention's offset and the expansion; then the matrix of their features.
  py::tuple examples(const py::object& text) {
    std::vector<Utf8> utf8;
    OffsetCounter offset(utf8.emplace_back(text).view());
    py::list senses;
    std::vector<float> features;
    const std::vector<Resolution> resolutions = resolve(utf8, true);
    for (const FitExample& example : resolutions[0].examples) {
      senses.append(py::make_tuple(offset(example.begin), expansion_of(example.sense)));
      features.insert(features.end(), example.row.begin(), example.row.end());
    }
    return py::make_tuple(senses, to_array(std::move(features)));
  }

 private:
  struct Fields {
    py::object acronym, expansion, score, source, alternatives, id, definition;
  };

  TableArrays arrays() const {
    return {
        rows_of<AcronymRow>(tables_.at(0)),   rows_of<SenseRow>(tables_.at(1)),
        rows_of<ContextModel>(tables_.at(2)), rows_of<uint32_t>(tables_.at(3)),
        rows_of<char>(tables_.at(4)),         {rows_of<TopicVector>(tables_.at(5)), rows_of<uint8_t>(tables_.at(6))}};
  }

  std::vector<Resolution> resolve(const std::vector<Utf8>& texts, bool keep_examples) {
    std::unique_ptr<ResolverSession> session;
    if (!idle_.empty()) session = std::move(idle_.back()), idle_.pop_back();
    std::vector<Resolution> resolutions;
    without_gil([&] {
      if (!session) session = std::make_unique<ResolverSession>(resolver_);
      for (const Utf8& text : texts) resolutions.push_back(session->resolve(text.view(), keep_examples));
    });
    if (!session->is_worn()) idle_.push_back(std::move(session));
    return resolutions;
  }

  const py::object& expansion_of(uint32_t sense) {
    if (!expansions_[sense]) expansions_[sense] = to_str(resolver_.table().expansion(sense));
    return expansions_[sense];
  }

  py::object text_of(const Choice& choice) {
    return choice.expansion.empty() ? expansion_of(choice.sense) : to_str(choice.expansion);
  }

  Fields to_fields(const Answer& answer, OffsetCounter* offset, float min_score) {
    const Table& table = resolver_.table();
    if (answer.acronym != kNone && !spellings_[answer.acronym])
      spellings_[answer.acronym] = to_str(table.spelling(answer.acronym));
    const float score = answer.choices.empty() ? 0 : answer.choices[0].score;
    Fields fields{answer.acronym == kNone ? to_str(answer.spelling) : spellings_[answer.acronym],
                  py::none(),
                  rounded(score),
                  py::none(),
                  py::none(),
                  py::none(),
                  py::none()};
    const bool is_answered = !answer.choices.empty() && score >= min_score;
    if (is_answered) {
      const Choice& best = answer.choices[0];
      fields.expansion = text_of(best);
      fields.source = sources_[static_cast<size_t>(best.source)];
      if (best.sense != kNone && !table.users_id(best.sense).empty()) fields.id = to_str(table.users_id(best.sense));
    }
    size_t last = is_answered;
    while (last < answer.choices.size() && last - is_answered < kMostAlternatives &&
           answer.choices[last].score >= std::min(min_score, kLeastAlternative))
      ++last;
    py::tuple alternatives(last - is_answered);
    for (size_t index = is_answered; index < last; ++index) {
      alternatives[index - is_answered] =
          call(make_alternative_, {text_of(answer.choices[index]), rounded(answer.choices[index].score)});
    }
    fields.alternatives = std::move(alternatives);
    if (answer.definition_end) {
      const size_t begin = offset ? (*offset)(answer.definition_begin) : answer.definition_begin;
      fields.definition = py::make_tuple(begin, offset ? (*offset)(answer.definition_end) : answer.definition_end);
    }
    return fields;
  }

  py::list to_mentions(const Resolution& resolution, std::string_view text, bool is_ascii, float min_score) {
    OffsetCounter definition_offset(text), counter(text);
    std::vector<Fields> answers;
    for (const Answer& answer : resolution.answers) {
      pause_now_and_then(answers.size());
      answers.push_back(to_fields(answer, is_ascii ? nullptr : &definition_offset, min_score));
    }
    const auto offset = [&](uint32_t byte) { return py::int_(is_ascii ? size_t{byte} : counter(byte)); };
    const auto slice = [&](uint32_t begin, uint32_t end) {
      return begin == end ? empty_ : to_str(text.substr(begin, end - begin));
    };
    py::list mentions;
    for (const Mention& mention : resolution.mentions) {
      pause_now_and_then(static_cast<size_t>(&mention - resolution.mentions.data()));
      const Answer& answer = resolution.answers[mention.answer];
      const Fields& fields = answers[mention.answer];
      // An ordinary word that gets no expansion was no mention at all.
      if (answer.is_plain_word && fields.expansion.is_none()) continue;
      const py::int_ begin = offset(mention.begin),
                     core_begin = mention.core_begin == mention.begin ? begin : offset(mention.core_begin);
      const py::int_ core_end = offset(mention.core_end),
                     end = mention.core_end == mention.end ? core_end : offset(mention.end);
      // Two integers can be in no cycle, and millions of tracked tuples would keep the collector busy.
      const py::object span = py::reinterpret_steal<py::object>(PyTuple_Pack(2, core_begin.ptr(), core_end.ptr()));
      if (!span) throw py::error_already_set();
      PyObject_GC_UnTrack(span.ptr());
      const bool is_as_spelled = answer.acronym != kNone && text.substr(mention.begin, mention.end - mention.begin) ==
                                                                resolver_.table().spelling(answer.acronym);
      mentions.append(
          call(make_mention_, {begin, end, is_as_spelled ? fields.acronym : slice(mention.begin, mention.end),
                               slice(mention.begin, mention.core_begin), slice(mention.core_end, mention.end),
                               fields.acronym, span, fields.expansion, fields.score, fields.source, fields.alternatives,
                               fields.id, fields.definition, py::bool_(mention.is_verbatim)}));
    }
    return mentions;
  }

  std::vector<BlobArray> tables_;
  Resolver resolver_;
  py::object make_mention_, make_alternative_;
  std::vector<py::object> spellings_, expansions_;
  py::str sources_[4] = {"gold", "definition", "corpus", "number"}, empty_;
  std::vector<std::unique_ptr<ResolverSession>> idle_;
};

}  // namespace

void bind_resolve(py::module_ module) {
  py::class_<PythonResolver>(module, "Resolver")
      .def(py::init<const DefinitionModel&, const Forest&, std::vector<BlobArray>, const KeyPairs&, py::object,
                    py::object>(),
           py::keep_alive<1, 2>(), py::keep_alive<1, 3>())
      .def("expand", &PythonResolver::expand)
      .def("examples", &PythonResolver::examples);
  module.attr("FEATURES") = fit::kNames;
  module.attr("WORD_LIKE") = kWordLike;
}

}  // namespace acrofast::bindings
