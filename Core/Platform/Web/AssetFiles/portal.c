#include "assets.h"

static const unsigned char style[] = {
#embed "Portal/portal.css"
};
static const unsigned char preview[] = {
#embed "Portal/preview.js"
};
static const unsigned char openapi[] = {
#embed "Portal/openapi.json"
};

const cerca_asset *cerca_assets_portal(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("portal.css", style), CERCA_ASSET("preview.js", preview), CERCA_ASSET("openapi.json", openapi), {0}};
    return files;
}
