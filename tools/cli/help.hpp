#pragma once

#include <string>

#include "command.hpp"

namespace numgrove::cli {

std::string program_help();
std::string command_help(const Command& command);

}  // namespace numgrove::cli
