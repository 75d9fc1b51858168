#include "assets.h"

static const unsigned char style[] = {
#embed "Campus/Health/health.css"
};
static const unsigned char pass[] = {
#embed "Campus/Health/pass.js"
};

const cerca_asset *cerca_assets_campus_health(void) {
    static const cerca_asset files[] = {CERCA_ASSET("health.css", style), CERCA_ASSET("pass.js", pass), {0}};
    return files;
}
