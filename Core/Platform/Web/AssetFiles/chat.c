#include "assets.h"

static const unsigned char style[] = {
#embed "Tracking/Chat/chat.css"
};
static const unsigned char shared[] = {
#embed "Tracking/Chat/shared.js"
};
static const unsigned char list[] = {
#embed "Tracking/Chat/list.js"
};
static const unsigned char bubbles[] = {
#embed "Tracking/Chat/bubbles.js"
};
static const unsigned char conversation[] = {
#embed "Tracking/Chat/conversation.js"
};

const cerca_asset *cerca_assets_chat(void) {
    static const cerca_asset files[] = {
        CERCA_ASSET("chat.css", style),     CERCA_ASSET("shared.js", shared),             CERCA_ASSET("list.js", list),
        CERCA_ASSET("bubbles.js", bubbles), CERCA_ASSET("conversation.js", conversation), {0}};
    return files;
}
