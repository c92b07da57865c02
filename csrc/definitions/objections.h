// Readings that are wrong however well their letters fit. The labelled texts have too few of them to learn from.
#pragma once

#include "definitions/long_form.h"
#include "definitions/sites.h"

namespace acrofast::definitions {

bool is_ruled_out(const Site& site, const LongForm& candidate, const Language* language);

}  // namespace acrofast::definitions
