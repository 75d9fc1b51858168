#include "assets.h"

static const unsigned char style[] = {
#embed "Tracking/Live/live.css"
};
static const unsigned char live[] = {
#embed "Tracking/Live/live.js"
};
static const unsigned char marks[] = {
#embed "Tracking/Live/marks.js"
};
static const unsigned char positions[] = {
#embed "Tracking/Live/positions.js"
};
static const unsigned char place[] = {
#embed "Tracking/Live/place.js"
};
static const unsigned char sos[] = {
#embed "Tracking/Live/sos.js"
};
static const unsigned char locate[] = {
#embed "Tracking/CheckIns/locate.js"
};

const cerca_asset *cerca_assets_tracking_live(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("live.css", style),         CERCA_ASSET("live.js", live),   CERCA_ASSET("marks.js", marks),
        CERCA_ASSET("positions.js", positions), CERCA_ASSET("place.js", place), CERCA_ASSET("sos.js", sos),
        CERCA_ASSET("locate.js", locate),       {0}};
    return files;
}
