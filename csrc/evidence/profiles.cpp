#include "evidence/profiles.h"

namespace acrofast {
namespace {

// Beside a term, "the" and a comma say something too, though nothing of a topic.
constexpr float kNeighbourWeight = 24;

class Profiler {
 public:
  Profiler(const Lexicon& lexicon, ContextRows& rows)
      : lexicon_(lexicon), weights_(lexicon.context_words().weights()), rows_(rows) {}

  Profile profile(Sample sample) {
    Profile profile;
    auto& habits = profile.habits;
    TopicSum sum{};
    for (const Occurrence* occurrence : sample) {
      add_scaled(sum, occurrence->topics, 1);
      count_inside(*occurrence, habits);
      count_around(*occurrence, habits);
    }
    profile.topics = unit(sum);
    habits[habit::focus] = length(sum) / kUnitLength;

    for (const Occurrence* occurrence : sample) bag_.add(left_neighbour(*occurrence));
    describe_neighbours(habits[habit::after_commonest], habits[habit::left_variety]);
    end_row(kNeighbourWeight);
    for (const Occurrence* occurrence : sample) bag_.add(right_neighbour(*occurrence));
    describe_neighbours(habits[habit::before_commonest], habits[habit::right_variety]);
    end_row(kNeighbourWeight);
    for (const Occurrence* occurrence : sample)
      bag_.add(static_cast<ContextId>(1 + occurrence->affix % (kFirstWordContext - 1)));
    end_row(1);
    for (const Occurrence* occurrence : sample) bag_.add_all(occurrence->left), bag_.add_all(occurrence->right);
    end_row(0);
    for (const Occurrence* occurrence : sample) bag_.add_all(occurrence->keywords);
    end_row(0);

    for (float& habit : habits) habit /= static_cast<float>(std::max<size_t>(sample.size(), 1));
    return profile;
  }

 private:
  using Habits = std::array<float, habit::kCount>;

  bool is_function(ContextId word) const { return (word >= kFirstWordContext) & (weights_[word] == 0); }

  void count_inside(const Occurrence& occurrence, Habits& habits) const {
    bool titled = true, capitals = true, hyphen = false, comma = false, line = false;
    for (size_t index = 0; index < std::min<size_t>(occurrence.length, kMostPhraseWords); ++index) {
      const Form& form = lexicon_.form(occurrence.tokens[index].form());
      const Gap gap = index ? occurrence.tokens[index].gap() : Gap::kSpace;
      titled &= is_capitalised(form.shape) | (index && form.is_function_word);
      capitals &= form.shape == Shape::kCapitals;
      hyphen |= (gap == Gap::kHyphen) | (gap == Gap::kSlash);
      comma |= gap == Gap::kComma;
      line |= gap == Gap::kLine;
    }
    habits[habit::titled] += titled;
    habits[habit::capitals] += capitals;
    habits[habit::affixed] += occurrence.affix != 0;
    habits[habit::hyphenated] += hyphen;
    habits[habit::with_comma] += comma;
    habits[habit::split_by_line] += line;
  }

  void count_around(const Occurrence& occurrence, Habits& habits) const {
    const bool starts_with_capital = is_capitalised(lexicon_.form(occurrence.tokens[0].form()).shape);
    const auto count_side = [&](size_t stop, Gap gap, ContextId word, Shape shape) {
      const bool is_word = gap <= Gap::kSlash;
      habits[stop] += gap >= Gap::kColumn;
      habits[stop + 1] += !is_word & (gap < Gap::kColumn);
      habits[stop + 2] += is_word & is_function(word);
      habits[stop + 3] += is_word & is_capitalised(shape) & !is_function(word);
      habits[stop + 4] += shape == Shape::kCapitals;
      habits[stop + 5] += gap == Gap::kHyphen;
      return !is_word | is_function(word) | ((shape == Shape::kLower) & starts_with_capital);
    };
    const bool left =
        count_side(habit::after_stop, occurrence.gap_before(), occurrence.left[0], occurrence.shape_before);
    const bool right =
        count_side(habit::before_stop, occurrence.gap_after, occurrence.right[0], occurrence.shape_after);
    habits[habit::set_off] += left & right;
    int function_words = 0, numbers = 0;
    for (size_t offset = 0; offset < kWindow; ++offset) {
      function_words += is_function(occurrence.left[offset]) + is_function(occurrence.right[offset]);
      numbers += (occurrence.left[offset] < kFirstWordContext) + (occurrence.right[offset] < kFirstWordContext);
    }
    habits[habit::among_function] += static_cast<float>(function_words) / (2 * kWindow);
    habits[habit::among_numbers] += static_cast<float>(numbers) / (2 * kWindow);
  }

  void describe_neighbours(float& commonest, float& variety) const {
    for (const ContextId word : bag_)
      commonest = std::max(commonest, weights_[word] ? static_cast<float>(bag_[word]) : 0);
    variety = static_cast<float>(bag_.size());
  }

  void end_row(float least_weight) {
    const size_t first = rows_.values.size();
    rows_.columns.insert(rows_.columns.end(), bag_.begin(), bag_.end());
    rows_.values.resize(rows_.columns.size());
    float squares = 1e-9f, *value = rows_.values.data() + first;
    for (const ContextId word : bag_) {
      const float weight = word == kUnknownContext ? 0 : std::max<float>(weights_[word], least_weight);
      *value = std::sqrt(static_cast<float>(bag_[word])) * weight;
      squares += *value * *value;
      ++value;
    }
    const float scale = 1 / std::sqrt(squares);
    for (size_t at = first; at < rows_.values.size(); ++at) rows_.values[at] *= scale;
    rows_.row_ends.push_back(static_cast<int32_t>(rows_.values.size()));
    bag_.clear();
  }

  const Lexicon& lexicon_;
  const std::vector<uint8_t>& weights_;
  ContextRows& rows_;
  WordBag bag_;
};

}  // namespace

std::vector<Profile> make_profiles(const Evidence& evidence, ContextRows& rows) {
  size_t occurrences = 0;
  for (const Term& term : evidence.terms()) occurrences += term.sample.size();
  rows.columns.reserve(occurrences * (kKeywords + 2 * kWindow + 3));
  rows.values.reserve(rows.columns.capacity());
  Profiler profiler(evidence.lexicon(), rows);
  std::vector<Profile> profiles;
  profiles.reserve(evidence.terms().size());
  for (const Term& term : evidence.terms()) profiles.push_back(profiler.profile(term.sample));
  return profiles;
}

}  // namespace acrofast
