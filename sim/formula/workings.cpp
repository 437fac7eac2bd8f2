#include "formula/workings.hpp"

#include <utility>

namespace npcsim {
namespace {

std::string value_or_word_text(Real value, bool is_word, const WordTexts& texts) {
    if (!is_word) return real_text(value);
    const auto found = texts.find(name_of_word(value));
    return found != texts.end() ? '\'' + found->second + '\'' : value == 0 ? "none" : real_text(value);
}

} // namespace

void Workings::note(const Routine& routine, const Instruction& instruction, Real value) {
    for (const Routine::Label& label : routine.labels) {
        if (&routine.code[label.instruction] != &instruction) continue;
        const std::string text = label.text + ' ' + value_or_word_text(value, label.is_word, texts_);
        std::vector<std::string>& values = values_[&routine];
        if (std::find(values.begin(), values.end(), text) == values.end()) values.push_back(text);
    }
}

void Workings::finish(const Routine& routine, Real result) {
    std::string line =
        routine.key + " = " + routine.text + " gives " + value_or_word_text(result, routine.is_word, texts_);
    const char* separator = ", with ";
    for (const std::string& value : values_[&routine]) line += std::exchange(separator, ", ") + value;
    lines.emplace_back(routine.key, std::move(line));
}

std::string describe(const FormulaFault& fault, const WordTexts& texts) {
    std::string text = fault.routine->key + " = \"" + fault.routine->text + "\" " + fault.problem;
    const char* separator = " ";
    for (const Real label : fault.labels)
        text += std::exchange(separator, " and ") + value_or_word_text(label, true, texts);
    return text;
}

} // namespace npcsim
