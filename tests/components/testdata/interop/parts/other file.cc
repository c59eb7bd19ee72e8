#include "morph_api.h"

static double twice(double x) noexcept { return 2 * x + app::store::total(); }
