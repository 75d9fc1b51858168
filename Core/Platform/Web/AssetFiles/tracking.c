#include "assets.h"

static const unsigned char map_style[] = {
#embed "Tracking/Shared/map.css"
};
static const unsigned char map[] = {
#embed "Tracking/Shared/map.js"
};

const cerca_asset *cerca_assets_tracking(void) {
    static const cerca_asset files[] = {CERCA_ASSET("map.css", map_style), CERCA_ASSET("map.js", map), {0}};
    return files;
}

static const unsigned char share[] = {
#embed "Tracking/Shared/share.js"
};

const cerca_asset *cerca_assets_tracking_pages(void) {
    static const cerca_asset files[] = {CERCA_ASSET("share.js", share), {0}};
    return files;
}
