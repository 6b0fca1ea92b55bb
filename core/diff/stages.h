#pragma once

#include "diff/pairing.h"

// These are the stages that pair functions and what is in them. `compare` gives their order.

namespace spirv::diff {

/// Pairs each `OpFunction`, by its body, its name, its entry point and at last its place.
void pair_functions(Pairing& pairing);

/// Pairs the instructions of paired functions: whole blocks by following branches, and the rest by their order.
void pair_bodies(Pairing& pairing);

/// Gives each id the partner that its users agree on, wherever that makes more instructions equal.
void follow_uses(Pairing& pairing);

}  // namespace spirv::diff
