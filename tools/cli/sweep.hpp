#pragma once

#include "plan.hpp"

namespace numgrove::cli {

/// Examines every puzzle of the plan on all its threads, and writes the findings in input order.
Status sweep(Plan& plan, const Arguments& arguments);

}  // namespace numgrove::cli
