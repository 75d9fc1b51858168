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

static const unsigned char push[] = {
#embed "WebApp/push.js"
};

const cerca_asset *cerca_assets_push(void) {
    static const cerca_asset files[] = {CERCA_ASSET("push.js", push), {0}};
    return files;
}
