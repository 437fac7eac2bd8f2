#pragma once

#include "settings/link/formulas.hpp"

namespace npcsim {

/// The names that one formula of a scenario may use. A name that the scenario declares hides a built-in one, so that a
/// later release can add names.
class GameScope : public Scope {
public:
    GameScope(const Site& site, std::string_view key, Allowed allowed)
        : site_(site), key_(key), builder_(site.builder), content_(site.builder.content), allowed_(allowed) {}

    std::optional<Symbol> find(const std::string& name) override;
    std::vector<std::string> names_like(const std::string& unknown) override;
    std::optional<std::uint32_t> find_argument(const Symbol& function, const std::string& name) override;
    std::vector<std::string> argument_names(const Symbol& function) override;
    const LookupTable* find_table(const std::string& name) override;
    std::vector<std::string> table_names() override { return builder_.settings.row_names("lookup"); }
    void note_word(const std::string& text) override { content_.names.try_emplace(name_of(text), text); }
    std::string why_no_dice() override;

private:
    std::optional<Symbol> of_actor(const std::string& name);
    [[nodiscard]] std::optional<Symbol> of_skill(const std::string& name) const;
    [[nodiscard]] Symbol checked(Symbol symbol) const;

    const Site& site_;
    std::string_view key_;
    const Builder& builder_;
    Content& content_;
    Allowed allowed_;
};

} // namespace npcsim
