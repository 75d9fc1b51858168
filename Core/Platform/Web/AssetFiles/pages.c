#include "assets.h"

static const unsigned char style[] = {
#embed "Pages/site.css"
};
static const unsigned char script[] = {
#embed "Pages/site.js"
};
static const unsigned char logo[] = {
#embed "Pages/logo.svg"
};

const cerca_asset *cerca_assets_pages(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("site.css", style), CERCA_ASSET("site.js", script), CERCA_ASSET("logo.svg", logo), {0}};
    return files;
}
