#include "assets.h"

static const unsigned char openapi[] = {
#embed "Exposure/openapi.json"
};

const cerca_asset *cerca_assets_exposure(void) {
    static const cerca_asset files[] = {CERCA_ASSET("openapi.json", openapi), {0}};
    return files;
}
