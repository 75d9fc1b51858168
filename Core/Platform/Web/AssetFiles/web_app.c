#include "assets.h"

static const unsigned char app[] = {
#embed "WebApp/app.js"
};
static const unsigned char worker[] = {
#embed "WebApp/worker.js"
};

const cerca_asset *cerca_assets_web_app(void) {
    static const cerca_asset files[] = {CERCA_ASSET("app.js", app), CERCA_ASSET("worker.js", worker), {0}};
    return files;
}
