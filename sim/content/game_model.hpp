#pragma once

// The parts of the combat model that a game defines for itself: stats, lookups, resources and damage types.

#include "content/amount.hpp"

#include <optional>

namespace npcsim {

struct Stat : Definition {
    std::optional<RealAmount> initial;
    std::vector<std::string> values;
    std::optional<RealAmount> formula;
    bool fractional = false;

    std::uint32_t slot = 0;

    static void keys(auto& self, auto&& key) {
        key("default", self.initial,
            "The value for an actor that does not set the stat. Unset: 0, or the first of values.");
        key("values", self.values, "The words that the stat can be. Empty: the stat is a number.");
        key("formula", self.formula,
            "Derives the stat from the actor's other keys and stats, unless the actor sets it.");
        key("fractional", self.fractional,
            "Whether modifiers may turn a whole value into a fraction. If not, they round down.");
    }
};

/// The cells of a lookup as they are written. Linking reads them from the settings.
struct WrittenCells {};

struct Lookup : Definition {
    WrittenCells rows;
    FileName file;
    std::string sheet;
    std::string encoding;
    std::optional<std::int32_t> header_row;
    std::optional<std::int32_t> first_row;
    std::vector<std::string> ignored;
    std::vector<std::string> blanks;
    std::optional<Real> fallback;
    Between between = Between::none;

    LookupTable table;

    static void keys(auto& self, auto&& key) {
        key("rows", self.rows,
            "The cells: { LABEL = number } for a list, or { ROW = { COLUMN = number } } for a grid.");
        key("file", self.file,
            "A CSV or .xlsx table with the cells. Its first row and its first column hold the labels.");
        key("sheet", self.sheet, "The workbook's sheet. Unset: the one that is named as the lookup.");
        key("encoding", self.encoding, "The code page of a CSV file, such as big5.");
        key("header_row", self.header_row, "The file's row with the labels of the columns. 0: it has none.");
        key("first_row", self.first_row, "The file's first row of data.");
        key("ignore", self.ignored, "The labels of the file's columns that are skipped.");
        key("blank", self.blanks, "The values in the file that mean that there is no cell.");
        key("default", self.fallback, "The result where there is no cell. Unset: that stops the run.");
        key("between", self.between,
            "What a number between two rows gives: the default, the lower row, or a straight line.");
    }
};

/// A pool such as mana, which skills spend.
struct Resource : Definition {
    RealAmount max{100};
    std::optional<Amount> start;
    Amount regen;
    Amount regen_period{1000};

    Name name = Name::none;
    std::uint32_t max_slot = 0;
    /// Whether `regen` can change while the actor's stats do not.
    bool regen_varies = false;

    static void keys(auto& self, auto&& key) {
        key("max", self.max,
            "The size of the pool, from the actor's keys and stats. An actor whose max is 0 has none.");
        key("start", self.start, "What each life starts with. Unset: a full pool.");
        key("regen", self.regen, "What the pool gains every regen_ms. Below 0, it drains.",
            Range{-max_number, max_number});
        key("regen_ms", self.regen_period, "How often the pool gains its regen.", at_least(1));
    }
};

/// A row of an attack table.
struct AttackOutcome {
    std::string word;
    RealAmount percent;
    bool hits = true;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("name", self.word, "The word that `outcome` is in formulas and events. Required.");
        key("percent", self.percent, "The chance of this outcome.");
        key("hits", self.hits, "Whether the attack goes on to do damage.");
    }
};

enum class TableRoll : std::uint8_t { in_turn, one_table };
constexpr auto words_for(TableRoll) { return words("in_turn", "one_table"); }

struct DamageType : Definition {
    TableRoll roll = TableRoll::in_turn;
    std::vector<AttackOutcome> outcomes;
    std::optional<RealAmount> amount;
    std::optional<RealAmount> damage;

    /// Whether the damage depends on the roll of `attack_min`..`attack_max`, for an effect without an amount.
    bool uses_attack = true;

    static void keys(auto& self, auto&& key) {
        key("roll", self.roll, "A die for each outcome in turn, or one die over all of them.");
        key("outcomes", self.outcomes, "The attack table. If no outcome comes up, the outcome is 'hit'.");
        key("amount", self.amount,
            "The `base` for an effect without an amount. Unset: the usual roll times power_percent.");
        key("damage", self.damage, "The damage of a hit, from `base` and `outcome`. Unset: `base`.");
    }
};

/// The table `[formula]`.
struct NamedFormulas : Definition {
    ByName<RealAmount> parts;

    static void keys(auto& self, auto&& key) {
        key("NAME", self.parts, "A formula that other formulas can use by this name.");
    }
};

} // namespace npcsim
