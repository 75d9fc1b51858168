#include "assets.h"

static const unsigned char style[] = {
#embed "Campus/Stays/stays.css"
};
static const unsigned char queue[] = {
#embed "Campus/Stays/queue.js"
};
static const unsigned char fresh[] = {
#embed "Campus/Stays/fresh.js"
};

const cerca_asset *cerca_assets_stays(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("stays.css", style), CERCA_ASSET("queue.js", queue), CERCA_ASSET("fresh.js", fresh), {0}};
    return files;
}
