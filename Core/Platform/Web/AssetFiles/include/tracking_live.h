#pragma once
#include "assets.h"

const cerca_asset *_Nonnull cerca_assets_tracking_live(void);
