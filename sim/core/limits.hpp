#pragma once

// The limits on input, all of which docs/limits.md states. Input past a limit is refused before any memory or time is
// spent on it. A limit may rise in a later release, but never fall.

#include "core/time.hpp"

#include <cstddef>
#include <cstdint>

namespace npcsim {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

// Worlds.
inline constexpr std::int32_t max_actors = 10'000'000;
inline constexpr std::size_t max_scenes = 10'000;
inline constexpr int max_map_side = 8192;
/// The cells of all maps together: as many as 64 of the largest maps have.
inline constexpr std::int64_t max_world_cells = std::int64_t{64} * max_map_side * max_map_side;
/// Longer than any map's diagonal, and short enough that its square fits in 31 bits.
inline constexpr int max_radius = 12000;
/// A set of factions is one 64-bit word.
inline constexpr std::size_t max_factions = 64;
/// The longest chain of rows that name a `base`, or of actors that name a `master`.
inline constexpr int max_chain = 64;
inline constexpr Millis max_duration{std::int64_t{366} * 24 * 3'600'000};
/// Leaves room below `never` for the timers that a run's last tick starts.
inline constexpr std::int64_t max_ticks = 4'000'000'000;

// Formulas.
inline constexpr std::size_t max_formula_bytes = 4096;
/// The nesting of brackets and calls in one text, and the length of a chain of named parts.
inline constexpr std::size_t max_formula_depth = 32;
/// At each level of nesting, at most seven values wait for an operator or a call.
inline constexpr std::size_t max_formula_stack = 8 * max_formula_depth;
/// The named parts that one formula uses, directly or through other parts.
inline constexpr std::size_t max_formula_parts = 127;

// Effects.
/// How many reactions and `cast` effects may follow from one another. A reaction past this depth does not happen.
inline constexpr int max_effect_depth = 8;
/// The reactions and `cast` effects of one scene in one tick. A chain that branches could otherwise run for hours.
inline constexpr std::uint32_t max_chained_effects = 1'000'000;
/// The instances of one `per_source` status on one actor.
inline constexpr std::uint32_t max_status_sources = 1000;
/// The cells of one lookup, counting the empty ones.
inline constexpr std::size_t max_lookup_cells = 1'000'000;
/// Own stats and resources together. Every actor type holds a value for each.
inline constexpr std::size_t max_own_stats = 1000;

// Files.
inline constexpr std::size_t max_file_bytes = 1024 * mebibyte;
/// A pipe or a device does not tell its size, so this much is read into memory before the input can be refused.
inline constexpr std::size_t max_stream_bytes = 96 * mebibyte;
inline constexpr std::size_t max_toml_bytes = 64 * mebibyte;
inline constexpr std::size_t max_included_files = 256;
/// One file of a game server that is imported.
inline constexpr std::size_t max_server_file_bytes = 64 * mebibyte;
inline constexpr std::size_t max_script_bytes = mebibyte;
/// The depth of tables and lists in TOML and JSON, and the number of parts in a dotted key.
inline constexpr std::size_t max_nesting = 64;
/// The size of a record in a dictionary or a refresh-point file.
inline constexpr std::size_t max_record_bytes = 4096;
/// One line for each actor, and room for titles and a header.
inline constexpr std::size_t max_table_lines = max_actors + 1000;
/// Excel has the same limit.
inline constexpr std::size_t max_table_columns = 16'384;
/// The unpacked size of the workbook parts that are read. The same limit applies to the cells, since a few bytes can
/// stand for many cells.
inline constexpr std::size_t max_workbook_bytes = 128 * mebibyte;
/// Each group takes two levels of nesting in JSON.
inline constexpr int max_tiled_group_depth = 28;
/// The total cells that a Tiled map's collision layers and objects cover: 16 times the largest map.
inline constexpr std::int64_t max_tiled_wall_cells = std::int64_t{16} * max_map_side * max_map_side;
/// The work that a Tiled map's objects may cause: a step for each edge of an outline in each row of cells that the
/// outline spans, and a few for each property, since one template can give its properties to many objects.
inline constexpr std::int64_t max_tiled_object_steps = 100'000'000;
/// How many cells from its own a tile's collision shapes may block.
inline constexpr int max_tile_reach = 64;
/// The unpacked size of one chunk of a recording.
inline constexpr std::size_t max_chunk_bytes = 1024 * mebibyte;

// Studies.
inline constexpr std::int64_t max_runs = 1'000'000'000;
inline constexpr std::int64_t max_merged_runs = std::int64_t{1} << 40;
inline constexpr std::int64_t max_shards = 100'000;
inline constexpr std::size_t max_sweep_points = 10'000;
/// A study holds the spawns and metrics of all its points in memory at once.
inline constexpr std::size_t max_study_entries = 50'000'000;

} // namespace npcsim
