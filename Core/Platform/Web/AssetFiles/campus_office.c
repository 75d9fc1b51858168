#include "assets.h"

static const unsigned char style[] = {
#embed "Campus/Office/office.css"
};

const cerca_asset *cerca_assets_campus_office(void) {
    static const cerca_asset files[] = {CERCA_ASSET("office.css", style), {0}};
    return files;
}
