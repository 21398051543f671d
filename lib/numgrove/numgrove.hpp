#pragma once

/// The library's public interface, which docs/library.md introduces. What other headers declare
/// may change from one version to the next.

#include "numgrove/answer/solver.hpp"  // Solver: every solution, the best, or whether there is one
#include "numgrove/canon/normalize.hpp"    // Normalizer: canonical forms
#include "numgrove/expr/evaluate.hpp"      // evaluate: exact values
#include "numgrove/rules/preset.hpp"       // load_preset: built-in rules and rules files
#include "numgrove/rules/settings.hpp"     // with_changes: `with=pow domain=integer`
#include "numgrove/study/compare.hpp"      // compare: solutions under several rules
#include "numgrove/study/explanation.hpp"  // explain: why two expressions are the same
#include "numgrove/study/family.hpp"       // Family: every hand of a deck
#include "numgrove/study/grader.hpp"       // Grader: verdicts on answers
#include "numgrove/study/hands.hpp"        // parse_hand, hand_text
#include "numgrove/support/error.hpp"      // InputError
#include "numgrove/syntax/parse.hpp"       // parse: text to tree
#include "numgrove/syntax/print.hpp"       // to_string: tree to text
