#include "assets.h"

static const unsigned char curve_js[] = {
#embed "Map/curve.js"
};
static const unsigned char drawing_js[] = {
#embed "Map/drawing.js"
};
static const unsigned char map_css[] = {
#embed "Map/map.css"
};
static const unsigned char map_js[] = {
#embed "Map/map.js"
};
static const unsigned char openapi_json[] = {
#embed "Map/openapi.json"
};
static const unsigned char outlines_js[] = {
#embed "Map/outlines.js"
};
static const unsigned char page_js[] = {
#embed "Map/page.js"
};
static const unsigned char panel_js[] = {
#embed "Map/panel.js"
};
static const unsigned char scale_js[] = {
#embed "Map/scale.js"
};
static const unsigned char search_js[] = {
#embed "Map/search.js"
};
static const unsigned char timeline_js[] = {
#embed "Map/timeline.js"
};
static const unsigned char upload_js[] = {
#embed "Map/upload.js"
};
static const unsigned char words_js[] = {
#embed "Map/words.js"
};

const cerca_asset *cerca_assets_map(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("curve.js", curve_js),
        CERCA_ASSET("drawing.js", drawing_js),
        CERCA_ASSET("map.css", map_css),
        CERCA_ASSET("map.js", map_js),
        CERCA_ASSET("openapi.json", openapi_json),
        CERCA_ASSET("outlines.js", outlines_js),
        CERCA_ASSET("page.js", page_js),
        CERCA_ASSET("panel.js", panel_js),
        CERCA_ASSET("scale.js", scale_js),
        CERCA_ASSET("search.js", search_js),
        CERCA_ASSET("timeline.js", timeline_js),
        CERCA_ASSET("upload.js", upload_js),
        CERCA_ASSET("words.js", words_js),
        {0}};
    return files;
}
