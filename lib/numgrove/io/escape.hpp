#pragma once

#include <string>
#include <string_view>

namespace numgrove {

/// Appends a JSON string, with its quotes. A byte that is not part of UTF-8 is kept as the
/// character with that code.
void append_json_string(std::string_view text, std::string& out);

/// Appends a CSV cell. One that a spreadsheet would take for a formula or a date gains a `'`.
void append_csv_cell(std::string_view text, std::string& out);

}  // namespace numgrove
