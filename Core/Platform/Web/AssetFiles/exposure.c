#include "assets.h"

static const unsigned char openapi[] = {
#embed "Exposure/openapi.json"
};

static const unsigned char style[] = {
#embed "Exposure/console.css"
};

static const unsigned char scan[] = {
#embed "Exposure/scan.js"
};

const cerca_asset *cerca_assets_exposure(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("openapi.json", openapi), CERCA_ASSET("console.css", style), CERCA_ASSET("scan.js", scan), {0}};
    return files;
}
