// The report file's lines, for those who write their own.
#pragma once

#include <nlohmann/json.hpp>

#include "report/fault.hpp"

namespace warplab::emulator {

using Json = nlohmann::json;

void append(const Json& record);

Json to_json(const Subject& subject);

}  // namespace warplab::emulator
