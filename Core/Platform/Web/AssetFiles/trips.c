#include "assets.h"

static const unsigned char style[] = {
#embed "Tracking/Trips/trips.css"
};
static const unsigned char trip[] = {
#embed "Tracking/Trips/trip.js"
};

const cerca_asset *cerca_assets_trips(void) {
    static const cerca_asset files[] = {CERCA_ASSET("trips.css", style), CERCA_ASSET("trip.js", trip), {0}};
    return files;
}
